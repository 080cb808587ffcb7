cdef inline int slot_of(State s, int move) noexcept
cdef inline int wonder_place(State s, int wonder) noexcept
cdef inline int open_spaces(State s, int slot) noexcept
cdef inline int cost_of(State s, int slot, int target) noexcept
cdef int check_available(State s, int card, int slot) noexcept
cdef inline Refusal check_slot(State s, int slot, int in_hand) noexcept
cdef int check_target(State s, int slot, int target) noexcept
cdef inline Refusal check_cost(State s, int cost) noexcept
cdef Refusal check_placement(State s, int move) noexcept
cdef inline bint is_reserved(State s, int place) noexcept
cdef inline int slot_price(State s, int slot) noexcept
cdef inline int discount_on(State s, int kind) noexcept
cdef inline int target_cost(State s, int index, int target, int beside) noexcept
@cython.locals(beside=int)
cdef inline void offer_targets(
    State s, MoveList moves, int index, int kind, int move, int price
) noexcept
cdef void offer_placements(State s, MoveList moves) noexcept
cdef void take_target(State s, int card, int moment) noexcept
cdef void research(State s, int tech) noexcept
cdef void build(State s, int wonder) noexcept
@cython.locals(is_better=bint)
cdef bint is_spared(State s) noexcept
cdef void place_workers(State s, int move) noexcept
cdef inline bint gives_way(State s, int index, int other) noexcept
