@cython.final
cdef class CardTables:
    cdef Card cards[MAX_CARDS]
    cdef Panel panels[MAX_PANELS]
    cdef Ability abilities[MAX_ABILITIES]
    cdef list of_kind
    cdef int first_permanent, first_tech, bottom_row
