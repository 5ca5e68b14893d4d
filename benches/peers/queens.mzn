include "natives.mzn";

int: n;
array[1..n] of var 1..n: column;

constraint all_different_int(column);
constraint all_different_offset([row | row in 1..n], column);
constraint all_different_offset([-row | row in 1..n], column);

solve :: int_search(column, first_fail, indomain_min) satisfy;
output [];
