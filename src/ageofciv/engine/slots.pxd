cdef inline int first_open_action(State s) noexcept
cdef inline int open_actions_end(State s) noexcept
cdef inline int workers_for(State s, int slot) noexcept
@cython.locals(taken=int)
cdef void recall(State s, int slot) noexcept
cdef void reopen(State s, int slot) noexcept
@cython.locals(uses=int)
cdef inline bint is_occupied(State s, int slot) noexcept
@cython.locals(found=bint)
cdef bint is_available(State s, int slot) noexcept
@cython.locals(nth=int, first=int, slots=int)
cdef inline void add_available_slots(State s, int index) noexcept
cdef void find_available_slots(State s) noexcept
cdef inline void occupy(State s, int slot, int workers) noexcept

@cython.locals(kept=int)
cdef inline void drop_available_slot(State s, int slot) noexcept
