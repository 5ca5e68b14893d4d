include "natives.mzn";

int: marks;
array[1..marks] of var 0..marks * marks: mark;
array[int] of var int: gap = [mark[j] - mark[i] | i, j in 1..marks where i < j];

constraint mark[1] = 0;
constraint forall(i, j in 1..marks where i < j)(mark[j] - mark[i] >= (j - i) * (j - i + 1) div 2);
constraint all_different_int(gap) :: bounds;
constraint mark[2] - mark[1] < mark[marks] - mark[marks - 1];

solve :: int_search(mark, input_order, indomain_min) minimize mark[marks];
output [show(mark[marks])];
