cdef inline int held_list(State s, int seat, int nth) noexcept nogil
cpdef list held_lists(State s, int seat)
cpdef list copied_lists(State s, int seat)
cdef inline void hold(State s, int seat, int ability_list) noexcept nogil
cdef inline void add_statics(State s, int seat, int ability_list) noexcept nogil
@cython.locals(gap=int, end=int)
cdef void release(State s, int seat, int ability_list) noexcept nogil
cpdef int list_of(State s, int seat, int card) noexcept nogil
cpdef int hand(State s, int seat) noexcept nogil
cpdef bint is_spent(State s, int seat, int index) noexcept nogil
cdef void spend(State s, int seat, int index) noexcept nogil
cdef void renew(State s, int seat) noexcept nogil
cdef int held_place(State s, int seat, int ability_list) noexcept nogil
@cython.locals(was_copied_first=bint)
cdef int token_place(State s, int seat, int ability_list) noexcept nogil
cpdef int tokens_on(State s, int seat, int ability_list) noexcept nogil
