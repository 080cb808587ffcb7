# A trial makes a copy of the position, which is a Python object, so it takes the GIL.
cdef inline bint needs_choice(State s, int index) noexcept nogil
cdef inline bint is_in_doubt(State s, int index) noexcept nogil
cdef inline bint has_room_to_decide(State s) noexcept nogil
cdef inline int ability_behind(State s, int answer) noexcept nogil
@cython.locals(first=int, before=int, found=bint, kind=int, nth=int)
cdef bint leaves_choice(State trial, MoveList moves, int index, int borrowed) noexcept nogil
cdef inline bint leads_on(State s, MoveList moves, int answer, int borrowed) noexcept nogil
@cython.locals(trial=State)
cdef bint try_answer(
    State s, MoveList moves, int answer, int index, int borrowed
) noexcept with gil
cdef inline bint is_dead_end(State s, MoveList moves, int index) noexcept nogil
cdef bint try_on_copy(State s, MoveList moves, int index) noexcept with gil
@cython.locals(ability=Ability)
cdef bint try_ability(State trial, MoveList moves, int index) noexcept nogil
cdef inline int check_choice_left(State s, int index) noexcept nogil
@cython.locals(ability=Ability, moves=MoveList, refusal=int, price=int)
cdef int check_trial(State s, int index) noexcept with gil
@cython.locals(kept=int)
cdef void drop_dead_ends(State s, MoveList moves) noexcept nogil
