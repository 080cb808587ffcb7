cdef inline int first_open_action(State s) noexcept nogil
cdef inline int open_actions_end(State s) noexcept nogil
cdef inline int workers_for(State s, int slot) noexcept nogil
@cython.locals(taken=int)
cdef void recall(State s, int slot) noexcept nogil
cdef void reopen(State s, int slot) noexcept nogil
@cython.locals(uses=int)
cdef inline bint is_occupied(State s, int slot) noexcept nogil
@cython.locals(found=bint)
cdef bint is_available(State s, int slot) noexcept nogil
@cython.locals(nth=int, first=int, slots=int)
cdef inline void add_available_slots(State s, int index) noexcept nogil
cdef void find_available_slots(State s) noexcept nogil
cdef inline void occupy(State s, int slot, int workers) noexcept nogil

@cython.locals(closed=cython.short, start=cython.Py_ssize_t, nth=cython.Py_ssize_t)
cdef inline void close_slot(State s, short slot) noexcept nogil
