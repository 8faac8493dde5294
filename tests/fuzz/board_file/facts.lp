% facts
num(1). num(2..5). board(5).
block(1,2).
