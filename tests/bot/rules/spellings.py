"""The ways in which players write b1-b3. Typed moves and game files must both read them all."""

SPELLINGS = [
    "b1-b3", "B1-B3", "b1b3", "b1 b3", "b1 to b3", "B1 TO B3", "b1–b3", "b1—b3", "b1−b3", "b1 - b3",
    "b1→b3", "b1➡\ufe0fb3", "b1->b3", "b1 => b3", "b1>b3", "b1,b3", "b1, b3", "b1xb3", "b1Xb3", "b1×b3",
    "b1:b3", "b1*b3", "b1 * b3", "1. b1-b3", "1.b1-b3", "1) b1-b3", "1… b1-b3", "b1-b3+", "b1-b3!", "b1-b3?!",
    "b1-b3#", "ｂ１－ｂ３", "Ｂ１　Ｂ３", "ｂ１ーｂ３", "  b1-b3  ", "b 1 - b 3", "b1\u00a0b3", "`b1-b3`",
    "`b1`-`b3`", "｀b1-b3｀", "**b1-b3**", '"b1-b3"', "“b1-b3”", "\u200eb1-b3\u200b", "b1-b3 (takes 1)",
]  # fmt: skip
