@cython.final
cdef class Spelling:
    cdef object words, parse, refuse
    cdef dict codes
    cdef list recent_words
    cdef int recent_codes[SPELLINGS]
    @cython.locals(place=cython.uint)
    cdef inline object word_for(self, int code)

cdef class Course:
    cdef readonly object _setup
    cdef Spelling _spelling
    cdef readonly State _state
    cdef readonly list _moves

    cpdef void _start(self, object setup, Spelling spelling, State state)
    cpdef list legal_moves(self)
    @cython.locals(twin=Course)
    cpdef Course copy(self)
