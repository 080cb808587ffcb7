cdef void apply_effect(State s, int seat, int index, int row, int times) noexcept
cdef void note_amount(State s, int seat, int index, int operation, int amount) noexcept
cdef bint is_meant(State s, int seat, int rival, int who) noexcept
@cython.locals(coins=int, points=int, workers=int, cause=int)
cdef void affect(State s, int seat, int rival, int index, int row, int times) noexcept
cdef void postpone(State s, int seat, int index, int row, int times) noexcept
cdef bint has_most(State s, int seat, int rival, int thing) noexcept
