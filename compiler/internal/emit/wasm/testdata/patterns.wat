(module
  (type $type0 (func (param i32 i32 f32 i32)))
  (type $type1 (func (param i32 i32 i32)))
  (type $type2 (func (param i32 i32) (result i32)))
  (memory (export "memory") 2)

  (func $saxpy (export "saxpy") (type $type0)
    (param $x i32) (param $y i32) (param $a f32) (param $bytes i32)
    (local $i i32) (local $from i32) (local $scale v128) (local $t v128) (local $high v128)
    local.get $a
    f32x4.splat
    local.set $scale
    v128.const f32x4 1.5 1.5 1.5 1.5
    local.set $t
    i32.const 0
    local.set $i
    block $done
      loop $loop
        local.get $i
        local.get $bytes
        i32.ge_s
        br_if $done
        local.get $x
        local.get $i
        i32.add
        local.tee $from
        v128.load offset=16
        local.set $high
        local.get $y
        local.get $i
        i32.add
        local.get $from
        v128.load
        local.get $scale
        f32x4.mul
        local.get $high
        f32x4.add
        local.get $t
        f32x4.add
        v128.store
        local.get $i
        i32.const 16
        i32.add
        local.set $i
        br $loop
      end
    end
  )

  (func $gather (export "gather") (type $type1)
    (param $p i32) (param $q i32) (param $out i32)
    local.get $out
    local.get $q
    local.get $p
    v128.load32_zero
    v128.load32_lane 1
    local.get $out
    v128.load32_splat
    f32x4.add
    v128.store32_lane 1
  )

  (func $widen (export "widen") (type $type2)
    (param $p i32) (param $out i32)
    (result i32)
    (local $t i32) (local $x v128) (local $loaded v128) (local $below v128)
    local.get $p
    i32.const -1
    i32.add
    local.tee $t
    v128.load offset=1
    local.set $x
    local.get $out
    local.get $out
    v128.load16x4_u
    local.tee $loaded
    local.get $x
    i32x4.extend_high_i16x8_s
    local.get $loaded
    i32x4.lt_s
    local.tee $below
    v128.and
    local.get $x
    local.get $x
    i32x4.extmul_high_i16x8_s
    local.get $below
    v128.andnot
    local.get $below
    v128.andnot
    v128.or
    v128.store
    local.get $below
    i32x4.bitmask
    local.get $t
    i32.load8_s
    local.get $below
    v128.any_true
    local.get $below
    i32x4.all_true
    i32.xor
    select
  )
)
