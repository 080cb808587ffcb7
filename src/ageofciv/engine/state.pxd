@cython.final
@cython.no_gc
cdef class State:
    cdef readonly CardArrays arrays
    cdef public list log
    cdef readonly int players, rules, options, round, start_seat, seat, phase
    cdef readonly int drawn, wonders_left, innovations_left, used_count, on_slots, on_red
    cdef int available_count, spenders
    cdef readonly int has_placed, extras, resume, spare_civs
    cdef bint has_more_due, has_tokens_due, has_demands, is_scaling
    cdef public bint has_side_effect
    cdef int counting, shields_known
    cdef int known_shields[MAX_PLAYERS]
    cdef readonly int market[MARKET_SIZE]
    cdef readonly int bonus[MARKET_SIZE]
    cdef short deck[MAX_DRAWS]
    cdef readonly int actions[ACTION_CARDS]
    cdef readonly int wonders[MAX_WONDERS]
    cdef readonly int innovations[MAX_INNOVATIONS]
    cdef readonly int events[EVENTS]
    cdef readonly int[MAX_WORKERS] used, used_how
    cdef readonly int[MAX_PLAYERS] coins, points, workers, leader, innovation, cubes, reached
    cdef readonly int[MAX_PLAYERS] civ_count, tech_count, wonder_count, held_count
    cdef short held[ALL_HELD]
    cdef unsigned char spent[ALL_HELD]
    cdef int[MAX_PLAYERS] shield_sum, research_discount, build_discount, immunities
    cdef int[MAX_PLAYERS] watches, opens
    cdef Bits traits[MAX_PLAYERS]
    cdef readonly int reserved[MAX_WONDERS]
    cdef readonly int[MAX_PLAYERS] war_shields, wars_won, wars_lost, pending_count
    cdef unsigned char[ALL_HELD] tokens, is_copy
    cdef int[MAX_PLAYERS] due_coins, due_points, due_workers, due_shields
    cdef short due_tokens[ALL_HELD]
    cdef unsigned long long held_key[MAX_PLAYERS]
    cdef Bits holders[ALL_TRAITS]
    cdef short available[MAX_SLOTS]
    cdef short[ALL_PENDING] pending_ability, pending_effect, pending_times
    cdef int demands[PLAYER_PAIRS]

    cpdef void copy_from(self, State other) noexcept nogil
    cpdef State copy(self)
    cdef inline void note(self, int kind, int seat, int subject) noexcept nogil
    @cython.locals(is_for_rival=bint)
    cdef inline void note_change(
        self, int kind, int seat, int subject, int coins, int points, int workers
    ) noexcept nogil

cdef void append_log_event(
    State s, int kind, int seat, int subject, int coins, int points, int workers
) noexcept with gil
