//! What `puz doc` says of each statement.

/// A name, how it is written, what it means, and whole rules that use it.
pub const STATEMENTS: &[[&str; 4]] = &[
    [
        "puzzle",
        "puzzle \"Title\", \"Other name\"",
        "Names the puzzle, with any other names that it goes by. The `##` lines above it describe it.",
        "## Toss a coin.\npuzzle \"Coin\"\nfind heads: bool\n# 2 solutions",
    ],
    [
        "use",
        "use genre, use \"file.puz\"",
        "Takes in a built-in genre, or a file relative to this one: its givens, unknowns, rules and definitions. A later \
      `output` or `example` replaces the inherited one. Where two genres share a name, it is written `genre.name`.",
        "use guess\nn = 1\nsigns = [\"+\"]\nrule { a[0] < 4 }\n# 3 solutions",
    ],
    [
        "board",
        "board square, board hexagonal(height, width, shape: \"rhombus\", holes: \"#\")",
        "Declares `board`, its cells, and the givens `height` and `width`, unless it states them. The boards are `square`, \
      `hexagonal`, `triangular` and `cubic`, which has a `depth` first. A square one may `wrap` `\"across\"` or `\"both\"` ways. \
      A hexagonal or triangular one has the `shape` `\"hexagon\"`, `\"triangle\"`, `\"rhombus\"` or `\"rectangle\"`. `holes` \
      is the token that takes a cell out, in any grid of the input. A file's own `board` replaces an inherited one.",
        "board hexagonal(3, 3)\nfind lit[board]: shading\nrule { count(lit) == 1 }\n# 7 solutions",
    ],
    [
        "given",
        "given name[index]: type = default",
        "Instance data, checked against its type. The givens, in order, are the input format. One with a default is a \
      setting, which `--set` changes. `name = value` supplies a given in the rules.",
        "given n: 1.. = 4\nfind x: 1..n\n# 4 solutions",
    ],
    [
        "assert",
        "assert condition, \"message\"",
        "A demand on the givens. Failing it is bad input, not \"no solution\".",
        "given n: int = 4\nassert n mod 2 == 0, \"n must be even\"\nfind x: 1..n / 2\n# 2 solutions",
    ],
    [
        "let",
        "let name[k in keys]: type = value",
        "Names a value, known or not. The index is optional. So is the type, which puts the value in the picture with its look.",
        "find a[2]: 1..3\nlet total = sum(a)\nrule { total == 4 }\n# 3 solutions",
    ],
    [
        "find",
        "find name[index]: type",
        "An unknown that is part of the answer. The index may be a count, two counts, a grid or any collection of keys.",
        "find lit[2, 2]: bool\nrule { count(lit) == 1 }\n# 4 solutions",
    ],
    [
        "aux",
        "aux name[index]: type",
        "A helper unknown. Solutions that differ only in helpers are one solution.",
        "find x: 1..2\naux y: 1..3\nrule { x <= y }\n# 2 solutions",
    ],
    [
        "rule",
        "rule \"label\" for … if … { … }",
        "Conditions, one a line. The label, `for` and `if` are optional. Each pass of the header is one rule instance, \
      which errors and explanations name by its label.",
        "find a[3]: 1..3\nrule \"Term {i} is below the next\" for i in 0..1 { a[i] < a[i + 1] }\n# 1 solution",
    ],
    [
        "implied",
        "implied rule { … }",
        "A rule that follows from the others, and only speeds the search. `why`, `check` and `hint` never name it, and it goes \
      when a file that uses this one drops a rule or changes the board.",
        "find a, b, c: 1..4\nrule { a < b and b < c }\nimplied rule { c - a >= 2 }\n# 4 solutions",
    ],
    [
        "technique",
        "technique \"name\": grade = pattern, technique \"name\": grade for … if … { … }",
        "Names a way of reasoning, for `hint` and `grade`, which is `easy`, `medium`, `hard` or `fiendish`. A pattern is \
      `few_values(n)`, `few_places(n)` or `overlap(n, from: groups, to: groups)`. A block states conditions that the rules \
      imply, and is ignored if the solution breaks them. Neither changes the solutions.",
        "find a[3]: 1..3\nrule { all_different(a) }\ntechnique \"Pair\": medium = few_values(2)\n# 6 solutions",
    ],
    [
        "drop",
        "drop rule \"label\" from genre, drop rule word",
        "Takes away one inherited rule, by its label as the genre writes it, or by the word that it calls. To replace a rule, \
      drop it and state another. `from` is needed only if two genres have it.",
        "use queens\nn = 3\ndrop rule \"No two queens share a diagonal\"\n# 6 solutions",
    ],
    [
        "as",
        "type as look, type as \"token\", type as [each, …]",
        "The same values, with a look or a spelling. A list has one for each value, in order. `+` joins looks. New looks \
      replace the type's own.",
        "find stone[1, 2]: bool as [\"w\", \"b\"] as [symbol(\"circle\", \"white\"), symbol(\"circle\", \"black\")]\n# 4 solutions",
    ],
    [
        "maximize",
        "maximize value",
        "Makes only the solutions with the greatest value count as solutions. In `output`, `objective` is that value.",
        "find x, y: 1..5\nrule { x + y == 5 }\nmaximize x * y\n# 2 solutions",
    ],
    [
        "minimize",
        "minimize value",
        "Makes only the solutions with the least value count as solutions. In `output`, `objective` is that value.",
        "find x: 1..9\nrule { x * x > 20 }\nminimize x\n# 1 solution",
    ],
    [
        "def",
        "def name(a, b: default) = value, def name(a) { … }",
        "A function, or a condition made of a rule's lines. Arguments may be named and have defaults. Rules among \
      the lines keep their labels where the call is a whole line of a rule that has none.",
        "def even(n) = n mod 2 == 0\nfind x: 1..6\nrule { even(x) }\n# 3 solutions",
    ],
    [
        "enum",
        "enum Name { first, second }",
        "Named values, which serve as a type and as an index.",
        "enum Colour { red, green, blue }\nfind coat: Colour\nrule { coat != red }\n# 2 solutions",
    ],
    [
        "type",
        "type Name = type",
        "Names a type. A string with typed holes, such as \"{count: 0..}{towards: Direction}\", reads a compound token.",
        "type Sign = \"+\" | \"-\"\nfind signs[2]: Sign\n# 4 solutions",
    ],
    [
        "output",
        "output { … } else { … }",
        "The `plain` format: `print` among `for`, `if` and `let`. The `else` block runs when there is no solution. Without \
      `output`, the `find`s print in order, as their types say, after the sizes of the board. `case` is the \
      number of the instance in its batch, from 1.",
        "find x: 1..3\nrule { x > 2 }\noutput { print \"Case #{case}:\", x } else { print \"impossible\" }\n# 1 solution",
    ],
    [
        "print",
        "print value, value",
        "One line of `output`: the values, and a list's, joined with spaces. A grid prints one row a line.",
        "find a[2]: 1..2\nrule { a[0] < a[1] }\noutput { print sum(a), a }\n# 1 solution",
    ],
    [
        "draw",
        "draw { … }",
        "The picture: drawing words among `for`, `if` and `let`. It adds to what the types and any inherited `draw` show. A given or a `find` that has no \
      board and no look, and that the block draws, loops over or indexes, is the block's alone. For an unsolved puzzle every unknown is blank, and a line \
      that cannot be worked out is left out.",
        "find lit[2, 2]: bool\nrule { count(lit) == 1 }\ndraw { stamp(lit, \"star\") }\n# 4 solutions",
    ],
    [
        "generate",
        "generate { … }",
        "What a good puzzle is like. Only `puz generate` reads it. `size(8, 8)` is the usual size, and `let name = value` the usual value of another given. \
      `share(given, 15..25)` says how many entries in a hundred hold something, `values(given, type)` what they hold, and `areas(given, 2..6)` how many cells \
      a region or a mark has. `rectangles(given)` makes regions rectangles, `keep(given)` keeps clues that could go, and `headed(given)` \
      leaves its first row and column out of a symmetry. Any other line is a condition, \
      as in a rule, on the answer and the givens.",
        "board square(1, 3)\ngiven clues[board]: clue(1..3) = blank\nfind digit[board]: 1..3\nrule { all_different(digit) }\ngenerate { digit[r1c1] > 1 }\n# 6 solutions",
    ],
    [
        "example",
        "example \"\"\"…\"\"\"",
        "The input that is used when no other is supplied.",
        "given n: 1..\nfind x: 1..n\nexample \"\"\"5\"\"\"\n# 5 solutions",
    ],
];
