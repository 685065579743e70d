// What passes between the front end and the game in src/game/. This file holds only types.

/** @typedef {[row: number, column: number]} Cell */
/** @typedef {[value: string, label: string][]} Choices */
/** @typedef {{do: string} & Record<string, unknown>} Action */

/**
 * @typedef {object} OpenHint
 * @property {"placement" | "mistake" | "wrong" | "allowed"} kind The last two answer "Why is this wrong?".
 * @property {number} level From 1, where to look, to 5, the answer.
 * @property {Cell | null} cell
 * @property {number} steps How many there are to page through, or 0.
 * @property {number | null} step
 * @property {number} pending The eliminations of this step that the player has yet to make.
 */

/**
 * @typedef {object} ShelvedGame
 * @property {number} id
 * @property {string} layout
 * @property {number} size
 * @property {number} open The number of empty cells.
 * @property {string} start Its first few givens, sums or rules.
 */

/**
 * @typedef {object} Cage
 * @property {Cell[]} cells
 * @property {number | null} sum
 * @property {number} open The number of its empty cells.
 * @property {number | null} rest What its digits leave of the sum.
 * @property {string[]} combinations The ways to make that, such as "1+4".
 */

/**
 * @typedef {object} View
 * @property {number} game The id of the game on the screen.
 * @property {string} svg
 * @property {[sign: string, meaning: string][]} key The signs in the picture, each as SVG.
 * @property {string} message
 * @property {string} notice The key of the message.
 * @property {"plain" | "good" | "bad" | "hint"} tone
 * @property {Cell[]} flagged
 * @property {boolean} ranked Whether the flagged cells are likely typos, likeliest first.
 * @property {Cell[]} doubted The entries that the player may ask about.
 * @property {OpenHint | null} hint
 * @property {string[]} symbols
 * @property {number[][]} digits
 * @property {boolean[][]} givens
 * @property {number[][][]} marks
 * @property {Cell[]} clashes
 * @property {Cage[]} cages
 * @property {[sign: string, sentence: string][]} rules Each rule beside its sign as SVG. A killer has none.
 * @property {string | null} instructions The setter's own words, which are plain text.
 * @property {{cells: Cell[], words: string}[]} clues What the signs on the grid show.
 * @property {string} layout
 * @property {boolean} editing
 * @property {boolean} canUndo
 * @property {boolean} canRedo
 * @property {boolean} candidates
 * @property {string[]} families
 * @property {ShelvedGame[]} shelf The other games in progress.
 * @property {string} puzzle The givens and the rules on one line.
 * @property {string} fragment The end of an address that opens this position.
 * @property {string | null} file The saved game, after the action "save".
 * @property {import("./photo.js").Reading} [reading] Of a picture, after the action "scan".
 * @property {string} lang
 * @property {Record<string, string>} text
 * @property {Record<"levels" | "layouts" | "samples" | "families" | "techniques" | "cages" | "languages", Choices>} menus
 * @property {Record<string, string[]>} impossible For each layout, the levels and techniques that it cannot have.
 * @property {string} [warning] The key of something that the host has to say.
 */

/**
 * Where the game runs: a kernel, a server or a worker.
 * @typedef {object} Host
 * @property {(action: Action) => void} send
 * @property {() => void} [cancel] Ends the work in hand.
 * @property {string} waiting The key of what to say when an answer is slow.
 * @property {string} [address] Set if the game has a page to itself.
 */

export {};
