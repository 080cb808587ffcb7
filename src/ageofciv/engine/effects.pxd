cdef void apply_effect(State s, int seat, int index, int row, int times) noexcept nogil
cdef void note_amount(State s, int seat, int index, int operation, int amount) noexcept nogil
cdef bint is_meant(State s, int seat, int rival, int who) noexcept nogil
@cython.locals(coins=int, points=int, workers=int, cause=int)
cdef void affect(State s, int seat, int rival, int index, int row, int times) noexcept nogil
cdef void postpone(State s, int seat, int index, int row, int times) noexcept nogil
cdef bint has_most(State s, int seat, int rival, int thing) noexcept nogil
