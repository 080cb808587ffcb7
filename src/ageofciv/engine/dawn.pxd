cdef inline int market_place(State s, int civ) noexcept
cdef inline int check_dawn_kind(State s, int kind) noexcept
cdef int check_dawn(State s, int kind, int civ) noexcept
cdef void offer_dawn(State s, MoveList moves) noexcept
cdef void take_from_market(State s, int civ) noexcept
cdef void refill_market(State s) noexcept
cdef void decline(State s) noexcept
cdef void rise(State s, int civ) noexcept
cdef void annex(State s, int civ) noexcept
cdef void pass_dawn(State s) noexcept
cpdef int room_for_civs(State s, int seat) noexcept
