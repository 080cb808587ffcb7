cdef inline int slot_of(State s, int move) noexcept nogil
cdef inline int wonder_place(State s, int wonder) noexcept nogil
cdef inline int open_spaces(State s, int slot) noexcept nogil
cdef inline int cost_of(State s, int slot, int target) noexcept nogil
cdef int check_available(State s, int card, int slot) noexcept nogil
cdef inline Refusal check_slot(State s, int slot, int in_hand) noexcept nogil
cdef inline Refusal check_workers(int workers, int in_hand) noexcept nogil
cdef int check_target(State s, int slot, int target) noexcept nogil
cdef inline Refusal check_cost(int cost, int coins) noexcept nogil
cdef inline bint is_reserved(State s, int place) noexcept nogil
cdef inline int slot_price(State s, int slot) noexcept nogil
cdef inline int discount_on(State s, int kind) noexcept nogil
cdef inline int target_cost(State s, int index, int target, int beside) noexcept nogil
@cython.locals(spare_coins=int, budget=int, spaces=int)
cdef inline void offer_techs(State s, MoveList moves, int index, int move, int price) noexcept nogil
@cython.locals(beside=int)
cdef inline void offer_wonders(
    State s, MoveList moves, int index, int move, int price
) noexcept nogil
cdef void take_target(State s, int card, int moment) noexcept nogil
cdef void research(State s, int tech) noexcept nogil
cdef void build(State s, int wonder) noexcept nogil
@cython.locals(is_better=bint, spares=bint, holders=Bits)
cdef bint is_spared(State s) noexcept nogil
@cython.locals(is_lost=bint)
cdef void place_workers(State s, int move) noexcept nogil
cdef inline bint gives_way(State s, int index, int other) noexcept nogil
