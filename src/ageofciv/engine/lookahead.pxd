cpdef void forget_deck(State s) noexcept nogil
cpdef bint has_face_down_card(State s) noexcept nogil
cpdef void reveal(State s, int civ) noexcept nogil
cpdef bint is_unseen(State s, int civ) noexcept nogil
cpdef list unseen_civs(State s)
cdef inline int turn_order(State s, int seat) noexcept nogil
cpdef int turns_left(State s, int seat) noexcept nogil
cdef inline unsigned long long join(unsigned long long key, int number) noexcept nogil
@cython.locals(key=cython.ulonglong, placements=cython.ulonglong, reserved=int)
cpdef unsigned long long position_key(State s) noexcept nogil
cdef inline unsigned long long mixed(unsigned long long key, int number) noexcept nogil
@cython.locals(key=cython.ulonglong, spent=cython.ulonglong, first=Py_ssize_t, marks=cython.uchar)
cdef inline unsigned long long seat_key(State s, int seat) noexcept nogil
cpdef void hide_cards_since(State s, int drawn) noexcept nogil
@cython.locals(key=cython.ulonglong)
cpdef unsigned long long public_key(State s) noexcept nogil
cpdef void restack_deck(State s, list civs)
