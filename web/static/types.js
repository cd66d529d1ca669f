// What the server sends, as `web/views.py` builds it. Only the type checker reads this file.

/** @typedef {{type: string, [field: string]: unknown}} Request */

/**
 * @typedef {object} Member
 * @property {"member"} type
 * @property {string} id
 * @property {string} language
 * @property {Record<string, string>} words The page's own labels.
 * @property {string} theme
 * @property {Record<string, string>} colours
 * @property {boolean} own_side_below
 * @property {boolean} confirms_moves
 */

/**
 * @typedef {object} Move
 * @property {string} name
 * @property {string[]} path One square for a placement, or else the start and every landing.
 * @property {string[]} takes In a chain, these are in the order of its hops.
 */

/** @typedef {Record<string, number>} Pieces The seat whose piece stands on each square. */

/** @typedef {{path: string[], kind: string}} Arrow A path of one square is drawn as a ring. */

/**
 * @typedef {object} Board
 * @property {string} look
 * @property {number} size
 * @property {number} piece_scale
 * @property {Pieces} pieces
 * @property {string[]} piece_names
 * @property {Move[]} last The moves of the latest turn.
 * @property {Move[]} legal
 * @property {string[]} forced The pieces to ring, because one of them must capture.
 * @property {number | null} seat Whose pieces can be picked up. With no legal move, that is for a premove.
 * @property {number | null} placing Whose piece a placement puts down.
 * @property {boolean} is_black Whether the member has the second side.
 * @property {Arrow[]} arrows
 */

/**
 * @typedef {object} Seat
 * @property {string} name
 * @property {string} detail
 * @property {boolean} is_to_move
 * @property {number | null} milliseconds
 * @property {boolean} is_running
 * @property {boolean} is_own
 */

/**
 * @typedef {object} Button
 * @property {string} label
 * @property {Request} request
 * @property {string | null} question
 * @property {boolean} is_main
 * @property {boolean} is_grave
 */

/**
 * @typedef {object} View
 * @property {"view"} type
 * @property {string} address
 * @property {string | null} bookmark The address of this very position, if that differs.
 * @property {string} spoken The last move, for a screen reader.
 * @property {number} step A move carries this, and so belongs to one position.
 * @property {string} title
 * @property {string} status
 * @property {boolean} is_your_turn
 * @property {boolean} is_playing Whether the member plays in this running match.
 * @property {boolean} confirms Whether a move here counts, so that a member may want to confirm it.
 * @property {Board | null} board
 * @property {Seat[]} seats
 * @property {string[]} notes
 * @property {Button[]} buttons
 * @property {string[]} moves
 * @property {number} shown How many of the moves the board shows.
 * @property {Record<string, string>} marks A review's signs, by move number.
 * @property {number | null} branch How many moves came before a variation.
 * @property {number[]} chart White's advantage in each position, from -1 to 1.
 */

/** @typedef {Member | View | {type: "refused", text: string} | {type: "here"}} News */

export {};
