#language slang 2026
#lang /* ERROR "#language takes" */ 1999
#language 2026
volatile /* ERROR "has no volatile" */ int shared;
struct [ /* ERROR "attributes go before" */ open] Late {}
(int, float) pair() { (int, float) both = (1, 2.0); return both; }
