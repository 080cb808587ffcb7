cdef inline bint needs_choice(State s, int index) noexcept
cdef int ability_behind(State s, int answer) noexcept
@cython.locals(first=int, before=int, found=bint, kind=int, nth=int)
cdef bint leaves_choice(State trial, MoveList moves, int index, int borrowed) noexcept
@cython.locals(trial=State)
cdef bint leads_on(State s, MoveList moves, int answer, int borrowed) noexcept
@cython.locals(trial=State)
cdef bint is_dead_end(State s, MoveList moves, int index) noexcept
@cython.locals(ability=Ability, moves=MoveList, refusal=int, price=int)
cdef int check_choice_left(State s, int index) noexcept
@cython.locals(kept=int)
cdef void drop_dead_ends(State s, MoveList moves) noexcept
