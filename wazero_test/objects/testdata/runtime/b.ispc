export void greet_again(uniform float x) { print("% ", x); }
