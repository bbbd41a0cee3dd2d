"""The forms that a generated expression of each type can take. They use the definitions of helpers.codex.

Nothing traps: every list has at least three elements, and products and results are cut down by a remainder.
"""

INT, BOOL, TEXT, REAL = "Integer", "Boolean", "Text", "Real"
LIST, POINT, BAG, SHAPE = "List Integer", "Point", "Bag", "Shape"
FUNCTION, ACTION = "(Integer -> Integer)", "Action"
POINTS, GRID, BOX, PAIR, TREE = "List Point", "List (List Integer)", "Box (List Integer)", "(Point, Integer)", "Tree"

TYPES_BY_FEATURE = {
    "": [INT, INT, INT, BOOL, TEXT, LIST, POINT, BAG, SHAPE],
    "functions": [FUNCTION, FUNCTION, ACTION],
    "aliases": [LIST, LIST, POINT, BAG],
    "nesting": [POINTS, GRID, BOX, PAIR, TREE],
}

TEXTS = ['""', '"a"', '"two words"', '"${x}"', r'"say \"so\""', r'"back\\slash"', r'"line\nbreak"', '"дом é"']

# (feature, weight, template). `{int}` and its like stand for an operand, and `{int+x:int}` for one that sees x.
RULES = {
    INT: [
        ("", 3, "{int} + {int}"),
        ("", 2, "{int} - {int}"),
        ("", 2, "int-rem {int} 100 * int-rem {int} 100"),
        ("", 1, "{int} / (int-mod {int} 7 + 1)"),
        ("", 1, "bit-xor {int} (bit-shr {int} 2)"),
        ("", 1, "max {int} (negate {int})"),
        ("", 2, "list-at {list} {index}"),
        ("", 1, "list-length {list}"),
        ("", 1, "text-length {text}"),
        ("", 1, "{point}.across"),
        ("", 1, "abs ({point}.level)"),
        ("", 1, "real-to-int {real}"),
        ("", 1, "when {list} is Nil -> {int} is Cons (H) (T) -> {int+H:int+T:short}"),
        ("", 1, "when ({int}, {bool}) is (A, True) -> {int+A:int} is (B, _) -> {int+B:int}"),
        ("memory", 4, "peek-byte {address} {index}"),
        ("memory", 2, "peek-16 {address} {index}"),
        ("memory", 3, "poke-byte {address} {index} {int} + {int}"),
        ("memory", 2, "{int} + poke-32 {address} {index} {int}"),
        ("memory", 4, "next-tick {int}"),
        ("memory", 1, "int-rem (atomic-exchange 4104 {int}) 1000"),
        ("memory", 1, "alloc-bytes {index} - alloc-bytes {index}"),
        ("memory", 1, "__buf-write-bytes {address} {index} {list}"),
        ("machine", 2, "process-get-cap process-get-pid + {int}"),
        ("processes", 6, "process-yield + {int}"),
        ("processes", 2, "{int} + process-get-pid"),
        ("functions", 4, "{function} {int}"),
        ("functions", 2, "{action}.perform {int}"),
        ("functions", 1, "list-at [{function}, {function}, {function}] {index} {int}"),
        ("functions", 2, "twice {function} {int}"),
        ("lazy", 3, "let A = lazy {int} in A 0 + {int} + force A"),
        ("lazy", 1, "let A = lazy {closed} in if {bool} then twice A {int} else {int}"),
        ("aliases", 3, "let A = {list} in let B = list-set-at A {index} {int} in list-at A {index}"),
        ("aliases", 2, 'let A = {point} in let B = __record-set A "across" {int} in A.across + {int}'),
        ("aliases", 2, "let A = list-push {list} {int} in {int}"),
        ("aliases", 1, "bump {list} {index}"),
        ("tails", 4, "let A = {int} :: {list} in let B = rest-of A in {int+A:list+B:list} + list-at A 1 + list-at B 1"),
        ("tails", 3, "when {int} :: {list} is Nil -> 0 is Cons (H) (T) -> {int+H:int+T:list} + list-at T 0"),
        ("aliases", 1, "(add-to (Tally { total = {int} }) {int}).total"),
        ("nesting", 2, "when {pair} is (A, B) -> {int+A:point+B:int}"),
        ("nesting", 2, "when {tree} is Node (Node (_) (A)) (_) -> {int+A:point} is otherwise -> {int}"),
        ("nesting", 1, "weight {point} + weight {text}"),
        ("nesting", 1, "weight-of-both {int} {int}"),
        ("nesting", 1, "fold-from (\\A B -> int-rem {closed+A:int+B:point} 10007) {int} {points} 0"),
        ("nesting", 1, "compare (Medium {int}) (if {bool} then Large else Medium {int})"),
        ("nesting", 1, "when char-at ({text} & \"z\") 0 is 'a' -> {int} is A -> char-code A"),
        ("nesting", 1, 'when {text} is "a" -> {int} is "" -> {int} is A -> {int+A:text}'),
        ("nesting", 1, "even-steps (int-mod {int} 9) {int}"),
        ("nesting", 1, "vec-extract (vec-splat {int} + vec-splat {int}) 1"),
        ("memory", 1, "ticket"),
        ("performs", 6, "ask"),
        ("performs", 6, "tell {int}"),
        ("fails", 6, 'if {bool} & {bool} then fail "no" else {int}'),
    ],
    BOOL: [
        ("", 3, "{int} < {int}"),
        ("", 2, "int-mod {int} 2 == 0"),
        ("", 3, "{bool} & {bool}"),
        ("", 3, "{bool} | {bool}"),
        ("", 1, "not {bool}"),
        ("", 1, "{text} == {text}"),
        ("", 1, "{point} /= {point}"),
        ("", 1, "{shape} == {shape}"),
        ("", 1, "{real} >= {real}"),
        ("", 1, "{bool} == {bool}"),
        ("nesting", 1, "{list} == {list}"),
        ("nesting", 1, "{tree} == {tree}"),
    ],
    TEXT: [
        ("", 3, "{text} & {text}"),
        ("", 3, "show {int}"),
        ("", 1, "show {bool}"),
        ("nesting", 1, "show (Medium {int})"),
        ("nesting", 1, "show-from {list} 0"),
        ("nesting", 1, 'text-concat-list (text-split {text} "o")'),
        ("", 1, "show {real}"),
        ("", 1, 'text-replace {text} "a" {text}'),
    ],
    REAL: [
        ("", 2, "real-from-int (int-rem {int} 1000) / 7.0"),
        ("", 1, "{real} + {real}"),
        ("", 1, "{real} * 0.3 - {real}"),
    ],
    LIST: [
        ("", 3, "[{int}, {int}, {int}]"),
        ("", 1, "{list} & [{int}]"),
        ("", 1, "{int} :: {list}"),
        ("", 1, "{bag}.items"),
        ("lazy", 2, "let A = lazy {list} in let B = bump (force A) 1 in force A"),
        ("", 1, "list-push [{int}, 1, 2] {int}"),
        ("memory", 1, "__buf-read-bytes {address} {index} 3"),
        ("functions", 2, "for A in {list} -> {closed+A:int}"),
        ("nesting", 2, "list-at {grid} {index}"),
        ("nesting", 2, "{box}.content"),
        ("nesting", 1, "count-up (int-mod {int} 3 + 3)"),
        ("tails", 3, "let A = {list} in if list-length A > 3 then rest-of A else A"),
        ("aliases", 1, "fill-from {list} {int} 0"),
        ("aliases", 3, "list-set-at {list} {index} {int}"),
        ("aliases", 2, "list-push {list} {int}"),
        ("aliases", 1, "list-insert-at {list} {index} {int}"),
    ],
    POINT: [
        ("", 3, "Point { across = {int}, level = {int} }"),
        ("", 1, "Point { level = {int}, across = {int} }"),
        ("", 1, "{bag}.corner"),
        ("nesting", 2, "list-at {points} {index}"),
        ("aliases", 1, "{point} revised { level = {int} }"),
        ("aliases", 3, '__record-set {point} "across" {int}'),
    ],
    BAG: [
        ("", 3, "Bag { items = {list}, corner = {point} }"),
        ("aliases", 2, '__record-set {bag} "items" {list}'),
    ],
    SHAPE: [("", 1, "Circle {int}"), ("", 1, "Path {list} {point}")],
    FUNCTION: [
        ("", 4, "\\A -> int-rem {closed+A:int} 10007"),
        ("", 1, "twice {function}"),
        ("", 1, "max {int}"),
        ("lazy", 1, "lazy {closed}"),
        ("lazy", 1, "delay {function}"),
        ("memory", 1, "peek-byte {address}"),
        ("memory", 1, "next-tick"),
    ],
    ACTION: [("", 1, "Action { perform = {function}, bias = {int} }")],
    POINTS: [
        ("", 2, "[{point}, {point}, {point}]"),
        ("", 1, "{points} & {points}"),
        ("aliases", 1, "list-set-at {points} {index} {point}"),
    ],
    GRID: [("", 2, "[{list}, {list}, {list}]"), ("aliases", 1, "list-push {grid} {list}")],
    BOX: [("", 1, "Box { content = {list} }"), ("", 1, "boxed {list}")],
    PAIR: [("", 1, "{point}, {int}")],
    TREE: [("", 1, "Node {tree} {point}")],
}

ANY_TYPE = [
    ("", 2, "if {bool} then {same} else {same}"),
    ("nesting", 1, "first-of {same} {int}"),
    ("", 1, "when int-mod {int} 3 is 0 -> {same} is A when {guard+A:int} -> {same} is otherwise -> {same}"),
    ("", 1, "when {shape} is Circle (A) when {guard+A:int} -> {same+A:int} "
            "is Path (B) (H) -> {same+B:list+H:point} is otherwise -> {same}"),
]  # fmt: skip

LEAVES = {
    BOOL: ["True", "False"],
    TEXT: TEXTS,
    REAL: ["0.5", "2.25", "(-1.1)"],
    LIST: ["[1, 2, 3]", "[7, 0, 5, 9]", "table"],
    POINT: ["(Point { across = 4, level = 200 })"],
    BAG: ["(Bag { items = [3, 1, 4], corner = Point { across = 1, level = 5 } })"],
    SHAPE: ["Dot", "(Circle 2)"],
    FUNCTION: ["abs", "(min 9)"],
    ACTION: ["(Action { perform = abs, bias = 1 })"],
    POINTS: ["[origin, origin, origin]"],
    GRID: ["[table, table, [0, 0, 1]]"],
    BOX: ["(boxed table)"],
    PAIR: ["(origin, 6)"],
    TREE: ["Leaf", "(Node Leaf origin)"],
}

HOLES = {"int": INT, "bool": BOOL, "text": TEXT, "real": REAL, "list": LIST, "point": POINT, "bag": BAG,
         "shape": SHAPE, "function": FUNCTION, "action": ACTION, "closed": INT, "short": "a short list",
         "points": POINTS, "grid": GRID, "box": BOX, "pair": PAIR, "tree": TREE}  # fmt: skip
