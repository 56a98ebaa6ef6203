(module
  (type $type0 (func (param i32) (result i32)))
  (type $type1 (func (param i32 i32) (result i32 i32)))
  (import "env" "twice" (func $twice (type $type0)))
  (memory (export "memory") 131)
  (global $stack_pointer (mut i32) (i32.const 8455264))
  (global $stack_overflow (export "lanewise_stack_overflow") (mut i32) (i32.const 0))
  (table 2 2 funcref)
  (elem (i32.const 1) func $divide)

  (func $divide (type $type1)
    (param $a i32) (param $b i32)
    (result i32 i32)
    local.get $a
    local.get $b
    i32.div_u
    local.get $a
    local.get $b
    block
    end
    i32.rem_u
    i32.const 0
    i32.or
    block
    end
  )

  (func $indirect (export "indirect") (type $type0)
    (param $a i32)
    (result i32)
    (local $units i32) (local $tens i32)
    local.get $a
    i32.const 10
    i32.const 0
    i32.const 0
    i32.load offset=8555364
    local.get $a
    i32.eqz
    select
    call_indirect (type $type1)
    local.set $units
    local.tee $tens
    local.get $units
    call $twice
    i32.sub
  )

  (func $letter (export "letter") (type $type0)
    (param $n i32)
    (result i32)
    (local $start i32)
    i32.const 0
    i32.load offset=8555360
    local.set $start
    i32.const 8455360
    i32.const 7
    i32.const 50
    memory.fill
    i32.const 8455360
    local.get $start
    i32.const 30
    memory.copy
    i32.const 8455360
    local.get $n
    i32.add
    i32.load8_u
    block
    end
  )

  (func $sum (type $type0)
    (param $n i32)
    (result i32)
    (local $caller_stack i32) (local $frame i32) (local $saved i32) (local $rest i32) (local $again i32)
    global.get $stack_pointer
    local.tee $caller_stack
    i32.const 66656
    i32.lt_u
    if
      i32.const 1
      global.set $stack_overflow
      unreachable
    end
    local.get $caller_stack
    i32.const 1072
    i32.sub
    i32.const -64
    i32.and
    local.tee $frame
    global.set $stack_pointer
    local.get $frame
    i32.const 64
    i32.add
    local.set $saved
    local.get $frame
    i32.const 1
    i32.store8
    local.get $frame
    local.get $n
    i32.store offset=64
    local.get $n
    i32.eqz
    if
      local.get $caller_stack
      global.set $stack_pointer
      local.get $saved
      i32.const 63
      i32.and
      return
    end
    local.get $n
    i32.const 1
    i32.sub
    call $sum
    local.set $rest
    local.get $frame
    i32.load offset=64
    local.set $again
    local.get $caller_stack
    global.set $stack_pointer
    local.get $rest
    local.get $again
    i32.add
  )

  (func $recursive (export "recursive") (type $type0)
    (param $n i32)
    (result i32)
    local.get $n
    call $sum
  )

  (func $allocate (export "allocate") (type $type0)
    (param $bytes i32)
    (result i32)
    (local $caller_stack i32) (local $t i32) (local $first i32) (local $second i32) (local $kept i32)
    global.get $stack_pointer
    local.set $caller_stack
    i32.const 3
    global.get $stack_pointer
    local.tee $t
    i32.const 65536
    i32.sub
    i32.gt_u
    if
      i32.const 1
      global.set $stack_overflow
      unreachable
    end
    local.get $t
    i32.const 3
    i32.sub
    i32.const -16
    i32.and
    local.tee $first
    global.set $stack_pointer
    local.get $bytes
    global.get $stack_pointer
    local.tee $t
    i32.const 65536
    i32.sub
    i32.gt_u
    if
      i32.const 1
      global.set $stack_overflow
      unreachable
    end
    local.get $t
    local.get $bytes
    i32.sub
    i32.const -16
    i32.and
    local.tee $second
    global.set $stack_pointer
    local.get $first
    i32.const 5
    i32.store8
    local.get $second
    i32.const 9
    local.get $bytes
    memory.fill
    local.get $first
    i32.load8_u
    local.set $kept
    local.get $caller_stack
    global.set $stack_pointer
    local.get $kept
    local.get $second
    i32.const 15
    i32.and
    i32.add
    block
    end
  )

  (func $grow (export "grow") (type $type0)
    (param $pages i32)
    (result i32)
    (local $old i32)
    local.get $pages
    memory.grow
    local.set $old
    memory.size
    local.get $old
    i32.sub
    local.get $old
    i32.const 8555376
    i32.const 1
    i32.sub
    i32.const 16
    i32.shr_u
    i32.sub
    i32.mul
  )

  (data (i32.const 8455264)
    "hi")

  (data (i32.const 8455288)
    "\22\5c\ff")

  (data (i32.const 8555360)
    "a\04\81\00\01")
)
