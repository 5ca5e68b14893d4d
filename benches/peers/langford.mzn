include "natives.mzn";

int: n;
% Where each copy of each number stands, channelled to what stands in each place.
array[1..2 * n] of var 1..2 * n: place;
array[1..2 * n] of var 1..2 * n: copy;

constraint inverse_offsets(place, 1, copy, 1);
constraint forall(k in 1..n)((place[n + k] = place[k] + k + 1) :: domain);
% Of a sequence and its reverse, the one whose 1s lie left of the middle.
constraint place[1] < n;

solve :: int_search(place ++ copy, first_fail, indomain_min) satisfy;
output [];
