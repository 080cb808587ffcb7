cpdef void idle(State s) noexcept nogil
@cython.locals(moves=MoveList, last=int)
cdef int last_move(State s) noexcept with gil
cpdef void skip_to_turn_of(State s, int seat) noexcept nogil
cdef void finish_begun_turn(State s) noexcept nogil
cpdef void end_now(State s) noexcept nogil
@cython.locals(seat=int)
cpdef void end_undecided(State s) noexcept nogil
@cython.locals(twin=State)
cpdef list projected_points(State s)
