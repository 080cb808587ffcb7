cdef inline int held_list(State s, int seat, int nth) noexcept nogil
cpdef list held_lists(State s, int seat)
cdef inline void hold(State s, int seat, int ability_list) noexcept nogil
cdef inline bint has_trait(State s, int seat, int trait) noexcept nogil
cdef inline Bits holders_of(State s, int seat, int trait) noexcept nogil
cdef inline int first_holder(State s, int seat, Bits holders) noexcept nogil
cdef inline void add_amounts(State s, int seat, int ability_list, int times) noexcept nogil
cdef inline void add_flags(State s, int seat, int ability_list) noexcept nogil
@cython.locals(traits=Bits, earlier=Bits, holders=Bits)
cdef inline void drop_holder(State s, int seat, int nth) noexcept nogil
@cython.locals(gap=int, end=int)
cdef void release(State s, int seat, int ability_list) noexcept nogil
cpdef inline int list_of(State s, int seat, int card) noexcept nogil
cpdef inline int hand(State s, int seat) noexcept nogil
cpdef bint is_spent(State s, int seat, int index) noexcept nogil
cdef void spend(State s, int seat, int index) noexcept nogil
cdef inline void renew(State s) noexcept nogil
cdef int held_place(State s, int seat, int ability_list) noexcept nogil
@cython.locals(was_copied_first=bint)
cdef int token_place(State s, int seat, int ability_list) noexcept nogil
cpdef int tokens_on(State s, int seat, int ability_list) noexcept nogil
