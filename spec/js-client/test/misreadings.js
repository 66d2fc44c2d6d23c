// Mistakes that the author of another client could make, for plant.js to put into this one.
//
// A model chose them from the specification's pages alone, before it had seen the vectors or any client.

/**
 * @typedef {object} Misreading
 * @property {string} says
 * @property {string} file In src/.
 * @property {[right: string, wrong: string][]} edits Text that the file has once, and what takes its place.
 * @property {string} [caughtBy] A vector that then fails.
 */

/** @type {Misreading[]} */
export const MISREADINGS = [
  {
    says: 'The 1,024-byte limit holds for texts but not for map keys.',
    file: 'encoding/values.js',
    edits: [
      ['[readText(take(1)[0]), readValue(depth + 1)]', '[readText(take(1)[0], Infinity), readValue(depth + 1)]'],
      ['function readText(type) {', 'function readText(type, most = 1024) {'],
      ['need(length <= 1024)', 'need(length <= most)'],
    ],
    caughtBy: 'encoding/key-of-1025',
  },
  {
    says: 'An empty list or map does not count as a level of nesting.',
    file: 'encoding/values.js',
    edits: [
      ['depth <= 8 && count <= 64', '(depth <= 8 || count === 0) && count <= 64'],
      ['depth <= 8 && count <= 1024', '(depth <= 8 || count === 0) && count <= 1024'],
    ],
    caughtBy: 'encoding/nested-9-deep',
  },
  {
    says: 'A `word` (reason, detail, kind, feature) is measured in characters, not bytes.',
    file: 'connection/messages.js',
    edits: [
      [
        'const versions =',
        "const word = (value) => (check([...text()(value)].length <= 64, 'bad-field'), value);\nconst versions =",
      ],
      ['list(text(64))', 'list(word)'],
      ['{ reason: text(64), versions', '{ reason: word, versions'],
      ['reason: text(64), detail: text(64)', 'reason: word, detail: word'],
      ['kind: text(64)', 'kind: word'],
    ],
    caughtBy: 'messages/bye-detail-of-65-bytes-in-33',
  },
  {
    says: 'The 1,024-byte limit of an `ext` holds for entries only, not for the header.',
    file: 'record/header.js',
    edits: [['ext(unread.ext)', 'map(unread.ext)']],
    caughtBy: 'records/header-ext-of-1025-bytes',
  },
  {
    says: 'Limbo needs 5N+1 tiles, as Penta does.',
    file: 'games/limbo.js',
    edits: [['extraTiles: 2', 'extraTiles: 1']],
    caughtBy: 'records/table-too-few-colours',
  },
  {
    says: 'The bag has to last the deal in Penta and Limbo, but Tabú is forgotten.',
    file: 'games/tabu.js',
    edits: [[', extraTiles: 1', '']],
    caughtBy: 'records/header-tabu-colours-3',
  },
  {
    says: 'twin-seats compares each seat with seat 0 only.',
    file: 'record/header.js',
    edits: [['allDiffer(keys) && allDiffer(nonces)', '[keys, nonces].every((all) => all.lastIndexOf(all[0]) === 0)']],
    caughtBy: 'table/header-repeats-a-nonce',
  },
  {
    says: 'A missing option is reported before an unknown value of another.',
    file: 'record/header.js',
    edits: [
      [
        'const options = map(unread.options);',
        'const options = map(unread.options);\n' +
          "check(game.options.every((option) => options.has(option)), 'bad-field');",
      ],
    ],
    caughtBy: 'records/header-toprench-option-before-missing',
  },
  {
    says: "twin-seats is checked while the seats are read, before a later seat's own fault.",
    file: 'record/header.js',
    edits: [
      [
        'unreadSeats.map((seat) => exactly(seat, atTable ? { ...SEAT, bot: bool } : SEAT));',
        '[];\n' +
          'for (const seat of unreadSeats) {\n' +
          '  seats.push(exactly(seat, atTable ? { ...SEAT, bot: bool } : SEAT));\n' +
          "  check(!atTable || ['key', 'nonce'].every((part) => allDiffer(seats.map((s) => " +
            "hex(s[part])))), 'twin-seats');\n" +
          '}',
      ],
    ],
    caughtBy: 'records/header-penta-of-3-last-key-before-earlier-twin-nonces',
  },
  {
    says: 'Toprench at a table takes 2..6 seats like the others.',
    file: 'games/toprench.js',
    edits: [['mostAtTable: 2', 'mostAtTable: 6']],
    caughtBy: 'records/table-toprench-for-three',
  },
  {
    says: 'CARRY-1 in Toprench: only the totals of the keys that sit again have to be below `games`.',
    file: 'record/header.js',
    edits: [
      [
        'carried.totals, carried.played)',
        'carried.totals.filter((_, i) => keys.includes(oldKeys[i])), carried.played)',
      ],
    ],
    caughtBy: 'records/header-toprench-of-2-carry-total-highest',
  },
  {
    says: 'CARRY-1 in Toprench: `played` has to be below `games`, as in Tonomi.',
    file: 'record/header.js',
    edits: [['if (carried) {', "if (carried) {\ncheck(carried.played < options.get('games'), 'bad-carry');"]],
    caughtBy: 'records/toprench-continued-game-100-drawn',
  },
  {
    says: "A continuation's first game is started by `first`, as if it were game 0.",
    file: 'record/match.js',
    edits: [
      ['this.coin.first + this.score.played', 'this.coin.first + this.score.played - (header.carried?.played ?? 0)'],
    ],
    caughtBy: 'traces/penta-of-3-continued-carried-totals-decide',
  },
  {
    says: "Toprench's 100 games count only the games of the continuation itself.",
    file: 'record/match.js',
    edits: [
      [
        'totals, played);',
        "totals, played - (this.header.name === 'toprench' ? (this.header.carried?.played ?? 0) : 0));",
      ],
    ],
    caughtBy: 'records/toprench-continued-game-100-drawn',
  },
  {
    says: "`ext.continues` is read in any table's header, also one that does not require `continues`.",
    file: 'record/header.js',
    edits: [['const carried = continues ?', "const carried = continues || (atTable && extensions.has('continues')) ?"]],
    caughtBy: 'records/header-toprench-of-2-carry-not-required',
  },
  {
    says: "A coin's value is only held to the schema's 0..5, not to below N, at a table.",
    file: 'record/coin.js',
    edits: [['int(0, this.seats - 1)', 'int(0, this.seats > 2 ? 5 : this.seats - 1)']],
    caughtBy: 'records/guerra-of-3-coin-of-3',
  },
  {
    says: '`resign` in place of a coin-commit is refused only with three or more seats.',
    file: 'record/match.js',
    edits: [['!(this.header.atTable && this.due', '!(this.keys.length > 2 && this.due']],
    caughtBy: 'records/toprench-of-2-resign-in-entry-0',
  },
  {
    says: 'A resignation at a table of two gives no winner.',
    file: 'record/match.js',
    edits: [['this.keys.length === 2 &&', 'this.keys.length === 2 && !this.header.atTable &&']],
    caughtBy: 'records/table-two-resigned',
  },
  {
    says: 'A seal is checked for being a repeat before its signature.',
    file: 'record/copy.js',
    edits: [
      ['const [seat] = bytes(65)(seal);', 'const [seat] = bytes(65)(seal);\nif (this.seals.has(seat)) return false;'],
    ],
    caughtBy: 'records/toprench-of-2-signature-before-second-seal',
  },
  {
    says: "An item of type 4 is a repeat if that seat's resignation is on the chain.",
    file: 'record/copy.js',
    edits: [['this.resignations.has(resignation[0])', 'this.resigners.includes(resignation[0])']],
    caughtBy: 'records/pair-agrees',
  },
  {
    says: "An item's length is checked before its type.",
    file: 'record/copy.js',
    edits: [
      [
        "check(types.includes(file[at]), 'bad-item');",
        "check(readU32(file, at + 1) <= LARGEST_ENTRY, 'too-large');\ncheck(types.includes(file[at]), 'bad-item');",
      ],
    ],
    caughtBy: 'records/type-before-length',
  },
  {
    says: 'Toprench, equal-turns: gold is shared also when the other seat hits first and the ' +
      'starter with its next guess.',
    file: 'games/toprench.js',
    edits: [
      ['round === this.#goldRound', 'this.#answers === this.#goldRound + 1'],
      ['this.#goldRound = round', 'this.#goldRound = this.#answers'],
    ],
    caughtBy: 'records/toprench-next-round-shares-no-gold',
  },
  {
    says: 'Toprench, count: a guess of the gold piece alone asks one question.',
    file: 'games/toprench.js',
    edits: [['this.byPositions ? pieces.map(alone)', 'this.byPositions || pieces.length === 1 ? pieces.map(alone)']],
    caughtBy: 'records/equal-turns-gold-shared',
  },
  {
    says: 'Tabú ends when idle is 4, with any number of seats.',
    file: 'games/tabu.js',
    edits: [['2 * this.seats', '4']],
    caughtBy: 'records/tabu-of-3-five-passes',
  },
  {
    says: 'Tabú: `place` does not reset idle.',
    file: 'games/tabu.js',
    edits: [
      [
        'super.play(move, slots);',
        "const { idle } = this;\nsuper.play(move, slots);\nif (verb === 'place') this.idle = idle;",
      ],
    ],
    caughtBy: 'records/tabu-passes-not-in-a-row',
  },
  {
    says: 'Tabú: the changed tiles are forgotten at the action, so a tile laid before it may be lifted after it.',
    file: 'games/tabu.js',
    edits: [['this.acted = true;', 'this.acted = true;\nthis.changed.clear();']],
    caughtBy: 'records/tabu-lift-after-acting-in-the-same-turn',
  },
  {
    says: 'Limbo ends when two seats own a limbo of 6, with any number of seats.',
    file: 'games/limbo.js',
    edits: [['sizes.every((own) => own.includes(MOST))', 'sizes.filter((own) => own.includes(MOST)).length >= 2']],
    caughtBy: 'traces/limbo-of-3-limbos-full',
  },
  {
    says: 'Limbo: an empty bag ends the game after a lay or add too.',
    file: 'games/limbo.js',
    edits: [['(isGift && this.bag.isEmpty)', 'this.bag.isEmpty']],
    caughtBy: 'records/limbo-lay-with-an-empty-bag',
  },
  {
    says: "Limbo: the starter's two extra set-up draws are hidden even with open-draws.",
    file: 'games/limbo.js',
    edits: [
      [
        'this.drawIntoHand();\n    this.drawIntoHand();',
        "this.bag.draw('deal', this.mover);\nthis.bag.draw('deal', this.mover);",
      ],
    ],
    caughtBy: 'records/limbo-open-draw-as-another',
  },
  {
    says: 'A secret gift of a shown slot: `gift` is not checked to be nil.',
    file: 'tonomi/move.js',
    edits: [['check(!game.atTable || body', 'check(!game.atTable || isGift || body']],
    caughtBy: 'records/table-shown-gift-not-nil',
  },
  {
    says: 'Tonomi: when all seats tie, nobody wins (as in Toprench).',
    file: 'tonomi/game.js',
    edits: [
      [
        'if (played < games) return null;',
        'if (played < games) return null;\nif (new Set(totals).size === 1) return [];',
      ],
    ],
    caughtBy: 'records/penta-nothing-fits-and-tied',
  },
  {
    says: 'Step 12: `gift` has to be nil only in Limbo; other games ignore its value.',
    file: 'tonomi/move.js',
    edits: [['check(!game.atTable || body', 'check(!game.atTable || !rules.verbs.give || body']],
    caughtBy: 'records/penta-of-2-gift-false',
  },
  {
    says: 'A resignation among three or more seats is a result, in which the others have drawn.',
    file: 'results/series.js',
    edits: [['result && (result.resigner === null || keys.length < 3) ?', 'result ?']],
    caughtBy: 'copies/resignation-among-three',
  },
  {
    says: "Seat 0 also gets its bot's `lost`.",
    file: 'results/series.js',
    edits: [['placing >= FORKED', 'placing >= LOST']],
    caughtBy: 'copies/the-hosts-bot-has-resigned',
  },
  {
    says: 'A continuation is of a match without its options being compared.',
    file: 'record/carrying.js',
    edits: [['header.name, header.options]', 'header.name]']],
    caughtBy: 'copies/other-options',
  },
  {
    says: "Sealed heads are not among a key's signatures.",
    file: 'results/series.js',
    edits: [['this.copies.filter((copy) => copy.isSealedBy(key));', '[];']],
    caughtBy: 'copies/seals-on-both-branches',
  },
  {
    says: 'A match whose seat 0 is out never needs its bots, even if only bots are left.',
    file: 'results/series.js',
    edits: [[' && people.length > 0 ?', ' ?']],
    caughtBy: 'copies/only-a-bot-is-left',
  },
  {
    says: 'A key has entered a continuation only by its own coin-open there, not through a continuation of it.',
    file: 'results/series.js',
    edits: [['opens || this.continuations.some((next) => next.isEnteredBy(key))', 'opens']],
    caughtBy: 'copies/entered-through-a-later-one',
  },
  {
    says: 'RESULT-3: only `won` is passed over, not `drawn`.',
    file: 'results/series.js',
    edits: [['mayWin || each === LOST', 'mayWin || each !== WON']],
    caughtBy: 'copies/entered-and-cannot-draw',
  },
  {
    says: 'RESULT-3: a seal on a lost chain counts only in the deciding match, not on the path to it.',
    file: 'results/series.js',
    edits: [['this.path.some((each) => each.isLossSealedBy(key))', 'match.isLossSealedBy(key)']],
    caughtBy: 'copies/a-sealed-loss-is-not-played-again',
  },
  {
    says: "RESULT-5: confirmed lists the seals of the verdict's own record only.",
    file: 'results/verdict.js',
    edits: [['verdict.copy && equal(copy.id, verdict.copy.id)', 'copy === verdict.copy']],
    caughtBy: 'copies/seals-in-several-copies',
  },
  {
    says: 'A friendly continuation waits only for the keys of the match before it, not for those ' +
      'that that match waits for.',
    file: 'results/series.js',
    edits: [['this.#needs(next), keys)', 'this.#needs(next), [])']],
    caughtBy: 'copies/what-continues-a-friendly',
  },
  {
    says: 'CARRY-3: a bot may stay although seat 0 has another key.',
    file: 'record/carrying.js',
    edits: [[' && (!bot || oldSeats[0] === 0)', '']],
    caughtBy: 'table/carry-by-a-new-host-with-a-bot',
  },
  {
    says: 'Only a resignation on the chain bars a seat.',
    file: 'record/carrying.js',
    edits: [
      [
        '({ resigners, offence }) => new Set([...resigners,',
        '({ result, offence }) => new Set([...[result?.resigner ?? []].flat(),',
      ],
    ],
    caughtBy: 'table/carry-with-the-resigner',
  },
  {
    says: 'LOBBY-3: the `bot` marks are not compared with the last lobby.',
    file: 'guest/seating.js',
    edits: [[' && seats[i].bot === bot', '']],
    caughtBy: 'table/header-marks-a-bot',
  },
  {
    says: '`features` is optional in `sit`, as in `introduce`.',
    file: 'connection/messages.js',
    edits: [['signature, features },', 'signature, features: optional(features, []) },']],
    caughtBy: 'table/message-sit-lacks-features',
  },
  {
    says: "A `sync`'s count has to be below 500,000, as an entry's number does.",
    file: 'connection/messages.js',
    edits: [['int(0, 500_000)', 'int(0, 499_999)']],
    caughtBy: 'messages/sync',
  },
  {
    says: "A `say`'s counter may be 0.",
    file: 'connection/messages.js',
    edits: [['counter: int(1,', 'counter: int(0,']],
    caughtBy: 'table/message-say-counter-zero',
  },
  {
    says: 'HEAD-9: `date` is checked by its pattern only, so 30 February is a date.',
    file: 'record/header.js',
    edits: [[' && new Date(value).toJSON()?.startsWith(value)', '']],
    caughtBy: 'table/terms-date-2024-02-30',
  },
  {
    says: '`presence` with a seat that is above 5 is read, and the seat ignored (seat numbers read as bytes).',
    file: 'connection/messages.js',
    edits: [['list(int(0, 5))', 'list(seat)']],
    caughtBy: 'table/message-presence-seventh-seat',
  },
];
