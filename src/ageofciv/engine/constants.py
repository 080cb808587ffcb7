"""These are the numbers of the rules and the engine's codes. The build makes each a C literal."""

from typing import Final

COMPILED: Final = False  # the build makes it True

# Raise this when a rule changes, and keep the old behaviour for records of the old version.
RULES_VERSION: Final = 2
DEAD_END_RULES: Final = 2  # the first version with R16

# The rules
ROUNDS: Final = 6  # S1
MIN_PLAYERS: Final = 2  # S1
MAX_PLAYERS: Final = 4  # S1
EXTRA_WONDERS: Final = 3  # S2
MARKET_SIZE: Final = 5  # S3
ACTION_CARDS: Final = 8  # S4
TILE_WIDTH: Final = 3  # S4
STARTING_COINS: Final = 3  # S5
BASE_CIV_LIMIT: Final = 3  # T4
BASE_WORKER_LIMIT: Final = 4  # T5
REST_COINS: Final = 2  # T10
REST_WORKERS: Final = 1  # T10
EVENTS: Final = 3  # W1
FIRST_EVENT_ROUND: Final = 4  # W1
EXTRA_INNOVATIONS: Final = 1  # I1
INNOVATION_PRICE: Final = 1  # I2
MAX_AMOUNT: Final = 9999  # of coins or points

# Table options that change the play, as bits. Each has a record in `game/options.py`.
BONUS_EVERY_ROUND: Final = 1 << 0  # R1
CLOCKWISE: Final = 1 << 1  # R3

# How far cards can go beyond the rules
MAX_CIVS: Final = 5
MAX_WORKERS: Final = 6
MAX_COPIES: Final = 4  # of other players' cards, for one player
MAX_TOKENS: Final = 99  # on one card
MAX_PENDING: Final = 24  # decisions that wait for one player
MAX_EXTRAS: Final = 64  # free actions and decisions in one turn, so that no turn is endless
LAST_EXTRAS: Final = 16  # of those, kept for decisions

# The bounds of a pack, and the array sizes that follow from them
MAX_SECTION: Final = 255
MAX_LIST: Final = 8
MAX_PRICE: Final = 99  # of a card
MAX_COLUMNS: Final = 8
TECH_ROWS: Final = 3
MAX_TECHS: Final = MAX_COLUMNS * TECH_ROWS
MAX_CARDS: Final = 1 + TILE_WIDTH + MAX_TECHS + 5 * MAX_SECTION
MAX_ABILITY_LISTS: Final = MAX_CARDS + 2 * MAX_SECTION
MAX_ABILITIES: Final = MAX_ABILITY_LISTS * MAX_LIST
MAX_OPTIONS: Final = 4
MAX_TESTS: Final = 3  # in one ability's condition
MAX_ROWS: Final = 4096  # of each of effects, tests and counts. Equal ones are stored once.
MAX_WONDERS: Final = MAX_PLAYERS + EXTRA_WONDERS
MAX_INNOVATIONS: Final = MAX_PLAYERS + EXTRA_INNOVATIONS
PLAYER_PAIRS: Final = MAX_PLAYERS * MAX_PLAYERS
BASE_DRAWS: Final = MAX_PLAYERS * BASE_CIV_LIMIT
MAX_DRAWS: Final = MAX_PLAYERS * MAX_CIVS
MAX_HELD: Final = 2 * MAX_CIVS + MAX_TECHS + MAX_WONDERS + MAX_COPIES + 2  # an event and a gift
ALL_PENDING: Final = MAX_PLAYERS * MAX_PENDING
ALL_HELD: Final = MAX_PLAYERS * MAX_HELD
SLOT_BLOCK: Final = 16  # see `close_slot`
MAX_PERMANENT_SLOTS: Final = TILE_WIDTH * MAX_LIST
MAX_SLOTS: Final = MAX_PERMANENT_SLOTS + (ACTION_CARDS + MAX_HELD) * MAX_LIST + SLOT_BLOCK
MAX_MOVES: Final = MAX_SLOTS * MAX_TECHS + MAX_INNOVATIONS + 2

NO_CARD: Final = 0
NO_SLOT: Final = -1

# Kinds of card
PERMANENT: Final = 1
ACTION: Final = 2
CIV: Final = 3
WONDER: Final = 4
TECH: Final = 5
EVENT: Final = 6
INNOVATION: Final = 7
KINDS: Final = 8  # with the blank card's
ALL_PILES: Final = KINDS * MAX_SECTION

# Phases
DAWN: Final = 0
ACTIONS: Final = 1
CHOOSING: Final = 2  # inside step 4, with an exchange on offer
OVER: Final = 3
DECIDING: Final = 4  # an ability waits for the player's decision

# Kinds of move
RISE: Final = 0
ANNEX: Final = 1
PASS: Final = 2
PLACE: Final = 3
BUY: Final = 4
REST: Final = 5
END: Final = 6
CHOOSE: Final = 7  # with no card, it declines
USE: Final = 8  # a free action
# A decision is one of these, or an ANNEX
OPTION: Final = 9
RIVAL: Final = 10
PICK: Final = 11  # a card, as its target
PICK_SLOT: Final = 12
SKIP: Final = 13

# An ability's timing is one of these bits, or 0 for a slot. A trigger's is that of its moment.
ON_RED_SLOT: Final = 1 << 0  # the ability makes the slot count as white
ON_CHOICE: Final = 1 << 1  # the ability is an exchange
ON_USE: Final = 1 << 2  # the ability is a free action
ON_OPTION: Final = 1 << 3  # the ability is an option of another
ON_STATIC: Final = 1 << 4  # the ability's effects are statics
ON_RIVAL: Final = 1 << 5  # the ability watches a moment in the rivals' turns alone
# Moments. Each has a record in `cards/verbs/moments.py`.
ON_GAINED: Final = 1 << 6
ON_DECLINE: Final = 1 << 7
ON_REST: Final = 1 << 8
ON_RESEARCH: Final = 1 << 9
ON_BUILD: Final = 1 << 10
ON_TURN_END: Final = 1 << 11
ON_WAR_WON: Final = 1 << 12
ON_WAR_LOST: Final = 1 << 13
ON_GAME_END: Final = 1 << 14
ON_ANNEX: Final = 1 << 15
ON_RISE: Final = 1 << 16
ON_PASS: Final = 1 << 17
ON_PLACE: Final = 1 << 18
TIMINGS: Final = 19  # how many there are

# How often an ability applies, if not always
ONCE_A_GAME: Final = 1
ONCE_A_TURN: Final = 2

# The operations of effects. These apply at once: see `effects.py`.
ADD_SHIELDS: Final = 1
ADD_TOKENS: Final = 2
GIVE: Final = 3
STEAL: Final = 4
# These wait for a decision: see `targets.py` and `decisions.py`.
RESEARCH: Final = 16
BUILD: Final = 17
OFFER_OPTIONS: Final = 18
RECALL: Final = 19
REOPEN: Final = 20
BORROW: Final = 21
COPY: Final = 22
RESERVE: Final = 23
TAKE_BONUS: Final = 24
TAKE_CIV: Final = 25
FIRST_DECISION: Final = RESEARCH
# These are statics, which the rule that they bend adds up with `static_total`.
MORE_SHIELDS: Final = 32
RESEARCH_DISCOUNT: Final = 33
BUILD_DISCOUNT: Final = 34
WAR_IMMUNITY: Final = 35
PLAGUE_IMMUNITY: Final = 36
MORE_USES: Final = 37
SLOT_WORKERS: Final = 38
SLOT_COINS: Final = 39
MORE_WORKERS: Final = 40
MORE_CIVS: Final = 41
ANNEX_MAINS: Final = 42
FIRST_STATIC: Final = MORE_SHIELDS
STATICS: Final = 11  # how many there are
# Every pack's first two effects, for the target of a borrowed slot
RESEARCH_EFFECT: Final = 0
BUILD_EFFECT: Final = 1

# The traits of an ability list are its timings' bits, its statics, and whether it has a slot.
HAS_SLOT: Final = TIMINGS + STATICS
TRAITS: Final = HAS_SLOT + 1
ALL_TRAITS: Final = MAX_PLAYERS * TRAITS
LIST_TRAITS: Final = MAX_ABILITY_LISTS * TRAITS

# Whose things a count counts, or who an effect is for
OWN: Final = 0
RIVALS: Final = 1
EVERYONE: Final = 2
TOP_RIVAL: Final = 3
BOTTOM_RIVAL: Final = 4
NEXT_RIVAL: Final = 5
PREVIOUS_RIVAL: Final = 6
LEAD: Final = 7
LAG: Final = 8
CHOSEN_RIVAL: Final = 9
WEAKER_RIVALS: Final = 10
STRONGER_RIVALS: Final = 11
RIVALS_AHEAD: Final = 12
MOVING_RIVAL: Final = 13
RICHEST_RIVALS: Final = 14
WINNING_RIVALS: Final = 15

# What can be copied, and whose slots can be borrowed
LEGACIES: Final = 1
MAINS: Final = 2
WONDERS: Final = 3
ACTION_SLOTS: Final = 4
RIVALS_SLOTS: Final = 5
OCCUPIED_SLOTS: Final = 6

# What became of a placement, as bits above its number of workers
PLACED_WORKERS: Final = 15
IS_LOST: Final = 16  # a red slot that was not spared
IS_REOPENED: Final = 32

# What `per` and conditions count
FLAT: Final = 0
PER_SHIELD: Final = 1
PER_TECH: Final = 2
PER_WONDER: Final = 3
PER_CIV: Final = 4
PER_WORKER: Final = 5
PER_COIN: Final = 6
PER_POINT: Final = 7
PER_ROUND: Final = 8
PER_WEAKER_RIVAL: Final = 9
PER_STRONGER_RIVAL: Final = 10
PER_COLUMN: Final = 11
PER_REGION: Final = 12
PER_WAR_WON: Final = 13
PER_WAR_LOST: Final = 14
PER_RIVAL: Final = 15
PER_TOKEN: Final = 16
THINGS: Final = 17  # a count from here on is a row of `CardArrays.counts`

# Conditions
MOST: Final = 1
FEWEST: Final = 2
AT_LEAST: Final = 3
AT_MOST: Final = 4
EXACTLY: Final = 5

# Kinds of slot, as bits
WHITE_SLOT: Final = 1
RED_SLOT: Final = 2
PERMANENT_SLOT: Final = 4
ACTION_SLOT: Final = 8
CIV_SLOT: Final = 16
TECH_SLOT: Final = 32
WONDER_SLOT: Final = 64

# Action cards outside the tile that an ability opens, as bits
PAST_CARDS: Final = 1
NEXT_CARD: Final = 2
LATER_CARDS: Final = 4

# Perils, as bits
WAR: Final = 1
PLAGUE: Final = 2

# How a player compares with the rest, as in a war
DEFEAT: Final = -1
NEITHER: Final = 0
VICTORY: Final = 1

# Why a move is refused
LEGAL: Final = 0
GAME_IS_OVER: Final = 1
DAWN_COMES_FIRST: Final = 2
DAWN_IS_OVER: Final = 3
MUST_RISE: Final = 4
TOO_MANY_CIVS: Final = 5
NOT_IN_MARKET: Final = 6
NO_SUCH_SLOT: Final = 7
NOT_UNDER_TILE: Final = 8
MAIN_IS_COVERED: Final = 9
NOT_HELD: Final = 10
OCCUPIED: Final = 11
TOO_FEW_WORKERS: Final = 12
TOO_FEW_COINS: Final = 13
TAKES_NO_TARGET: Final = 14
NEEDS_TECH: Final = 15
NEEDS_WONDER: Final = 16
ALREADY_RESEARCHED: Final = 17
NO_ARROW: Final = 18
NOT_ON_OFFER: Final = 19
ALREADY_PLACED: Final = 20
ALREADY_BOUGHT: Final = 21
COLUMN_HAS_CUBE: Final = 22
CONDITION_UNMET: Final = 23
ALREADY_USED: Final = 24
TOO_FEW_POINTS: Final = 25
CHOICE_COMES_FIRST: Final = 26
NOTHING_TO_CHOOSE: Final = 27
NO_SUCH_EXCHANGE: Final = 28
ALREADY_EXCHANGED: Final = 29
TOO_FEW_TOKENS: Final = 30
USED_THIS_TURN: Final = 31
DECISION_COMES_FIRST: Final = 32
NOTHING_TO_DECIDE: Final = 33
NO_SUCH_FREE_ACTION: Final = 34
NOTHING_TO_TAKE: Final = 35
TOO_MANY_EXTRAS: Final = 36
IS_RESERVED: Final = 37
NOTHING_LEFT: Final = 38
LEADS_NOWHERE: Final = 39

# Log events. The comment says what the log event's subject is.
ROSE: Final = 0  # card
ANNEXED: Final = 1  # card
PASSED: Final = 2
DECLINED: Final = 3  # card
TOOK_BONUS: Final = 4  # card
NEW_WORKERS: Final = 5  # card
LAID_BONUS: Final = 6
REVEALED: Final = 7  # card
PLACED: Final = 8  # ability
GAINED: Final = 9  # ability
CLAMPED: Final = 10
RESEARCHED: Final = 11  # card
BUILT: Final = 12  # card
BOUGHT: Final = 13  # card
RESTED: Final = 14
LOST_RED: Final = 15
ENDED_TURN: Final = 16
ROUND_BEGAN: Final = 17  # round
WAR_BEGAN: Final = 18  # card
WON_WAR: Final = 19  # the player's shields
LOST_WAR: Final = 20  # likewise
PLAGUE_BEGAN: Final = 21  # card
LOST_WORKER: Final = 22  # peril
WAS_IMMUNE: Final = 23  # peril
EVENT_BEGAN: Final = 24  # card
FINAL_SCORING: Final = 25
DEMANDED: Final = 26  # ability
TOOK_COINS: Final = 27  # the seat that gave them
GAVE_COINS: Final = 28  # the seat that took them
SPARED: Final = 29  # ability
EXCHANGED: Final = 30  # ability
MADE_NO_EXCHANGE: Final = 31
USED: Final = 32  # ability
PAID: Final = 33  # ability: an option, a borrowed slot, or whatever takes a card
SKIPPED: Final = 34  # ability
LAPSED: Final = 35  # ability
EFFECT_APPLIED: Final = 36  # an ability, an operation and a number, as `effect_subject` packs them
PLACED_OTHERWISE: Final = 37  # as PLACED, packed likewise with the workers that it took
WITHSTOOD_WAR: Final = 38  # the shields of a player who neither won nor lost
HANDED_OVER: Final = 39  # the player's shields at the very end of their turn
AFFECTED: Final = 40  # a rival's ability and operation, packed likewise with that rival's seat
TOOK_MAIN: Final = 41  # the card that was annexed
OVER_LIMIT: Final = 42  # workers that the player had until their limit fell
