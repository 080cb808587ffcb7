@cython.locals(moves=MoveList, last=int)
cpdef void idle(State s) noexcept
cpdef void skip_to_turn_of(State s, int seat) noexcept
cpdef void end_now(State s) noexcept
@cython.locals(twin=State)
cpdef list projected_points(State s)
