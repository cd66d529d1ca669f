"""Addition of matrix rows with vector instructions, which is most of the work of training.

Numba does not vectorise a loop over rows that might overlap, and is several times slower without this.
"""

from llvmlite import ir
from numba import njit, types
from numba.extending import intrinsic

# Every row's length must be a multiple of this.
LANES = 16


@intrinsic
def _add_lanes(typing_context, target, target_index, source, source_index):
    """Add `LANES` elements of one contiguous array to another, each from the given flat index."""

    def generate(context, builder, signature, arguments):
        vector = ir.VectorType(context.get_data_type(target.dtype), LANES)

        def pointer(kind, array, index):
            data = context.make_array(kind)(context, builder, array).data
            return builder.bitcast(builder.gep(data, [index]), vector.as_pointer())

        to, addend = pointer(target, *arguments[:2]), pointer(source, *arguments[2:])
        add = builder.fadd if isinstance(target.dtype, types.Float) else builder.add
        builder.store(add(builder.load(to, align=4), builder.load(addend, align=4)), to, align=4)

    if target.dtype == source.dtype and target.layout == source.layout == "C":
        return types.void(target, types.intp, source, types.intp), generate
    return None


@njit(inline="always")
def add_rows(total, matrix, rows):
    """Add the chosen rows of a matrix to the vector `total`."""
    width = len(total)
    for row in rows:
        for column in range(0, width, LANES):
            _add_lanes(total, column, matrix, row * width + column)


@njit(inline="always")
def add_to_rows(matrix, rows, vector):
    """Add a vector to each of the chosen rows of a matrix."""
    width = len(vector)
    for row in rows:
        for column in range(0, width, LANES):
            _add_lanes(matrix, row * width + column, vector, column)
