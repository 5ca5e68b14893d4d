% Gecode's own propagators. Some MiniZinc packages replace them with decompositions.
predicate all_different_int(array[int] of var int: x);
predicate all_different_offset(array[int] of int: offset, array[int] of var int: x);
predicate inverse_offsets(array[int] of var int: f, int: f_base, array[int] of var int: g, int: g_base);
