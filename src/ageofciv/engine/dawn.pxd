cdef inline int market_place(State s, int civ) noexcept nogil
cdef inline int check_dawn_kind(State s, int kind, int room) noexcept nogil
cdef int check_dawn(State s, int kind, int civ) noexcept nogil
@cython.locals(is_legal=bint)
cdef void offer_dawn(State s, MoveList moves) noexcept nogil
cdef void take_from_market(State s, int civ) noexcept nogil
cdef void refill_market(State s) noexcept nogil
cdef void decline(State s) noexcept nogil
cdef void rise(State s, int civ) noexcept nogil
@cython.locals(has_main=bint)
cdef void annex(State s, int civ) noexcept nogil
cdef void pass_dawn(State s) noexcept nogil
cpdef int room_for_civs(State s, int seat) noexcept nogil
