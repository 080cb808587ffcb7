cdef inline int clamp(int value, int least, int most) noexcept nogil
cdef inline int ones_in(int bits) noexcept nogil
cpdef int shields(State s, int seat) noexcept nogil
cdef inline bint is_weaker(State s, int other, int seat) noexcept nogil
@cython.locals(count=int)
cdef int weaker_rivals(State s, int seat) noexcept nogil
@cython.locals(civs=int, found=int)
cdef int civs_from(State s, int seat, int regions, bint is_by_region) noexcept nogil
@cython.locals(count=int)
cdef int count_of(State s, int seat, int thing) noexcept nogil
@cython.locals(least=int, thing=int)
cdef int sets_of(State s, int seat, int row, int ability_list) noexcept nogil
cdef bint is_neighbour(State s, int seat, int other, int which) noexcept nogil
@cython.locals(total=int, top=int, bottom=int)
cdef int compound_count(State s, int seat, int row, int ability_list) noexcept nogil
cdef inline int count_for(State s, int seat, int count, int ability_list) noexcept nogil
cdef inline int times_paid(State s, int seat, int index) noexcept nogil
@cython.locals(fewest=int, most=int, losers=int, winners=int)
cdef inline int standings(State s, int count, int ability_list) noexcept nogil
cdef inline int result_in(int results, int seat) noexcept nogil
cdef int standing(State s, int seat, int count, int ability_list) noexcept nogil
cdef inline bint passes(State s, int seat, int row, int ability_list) noexcept nogil
cdef inline bint meets_condition(State s, int seat, int index) noexcept nogil
@cython.locals(names_none=bint)
cdef inline bint names_slot(State s, int index, int slot) noexcept nogil
@cython.locals(amount=int)
cdef inline int amount_of(State s, int index, int operation) noexcept nogil
cdef inline bint has_static(State s, int seat, int operation) noexcept nogil
cdef inline int static_total(State s, int seat, int operation, int slot) noexcept nogil
@cython.locals(total=int, holders=Bits, abilities=int, index=int)
cdef int add_up_statics(State s, int seat, int operation, int slot) noexcept nogil
cdef inline bint is_immune(State s, int seat, int peril) noexcept nogil
cpdef int worker_limit(State s, int seat) noexcept nogil
cdef inline void begin_counting(State s) noexcept nogil
cdef inline void end_counting(State s) noexcept nogil
