int: n;
array[1..n * (n + 1) div 2] of -1..1: signs;
array[0..n] of var -10 * n..10 * n: prefix;

constraint prefix[0] = 0;
constraint forall(i in 1..n)(prefix[i] - prefix[i - 1] >= -10 /\ prefix[i] - prefix[i - 1] <= 10);
constraint forall(i in 0..n - 1, j in i + 1..n)(
  let { int: sign = signs[i * n - i * (i + 1) div 2 + j] } in
  if sign > 0 then prefix[j] > prefix[i]
  elseif sign < 0 then prefix[j] < prefix[i]
  else prefix[j] = prefix[i] endif
);

solve :: int_search(prefix, smallest, indomain_min) satisfy;
output [show(prefix)];
