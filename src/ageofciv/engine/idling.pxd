@cython.locals(moves=MoveList, last=int)
cpdef void idle(State s) noexcept
cpdef void skip_to_turn_of(State s, int seat) noexcept
cdef void finish_begun_turn(State s) noexcept
cpdef void end_now(State s) noexcept
@cython.locals(seat=int)
cpdef void end_undecided(State s) noexcept
@cython.locals(twin=State)
cpdef list projected_points(State s)
