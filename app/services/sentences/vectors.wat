;; The arithmetic on packed vectors, four parts at a time. JavaScript takes ten times as long over it.
;; `$packed` is where a vector's signed bytes lie in memory, and `$floats` up to `$end` are as many floats.
(module
  (memory (export "memory") 1)

  ;; Keeps two sums, so that one addition need not wait for the last.
  (func (export "dot") (param $packed i32) (param $floats i32) (param $end i32) (result f32)
    (local $eight v128) (local $sums v128) (local $more v128)
    (loop $parts
      (local.set $eight (v128.load8x8_s (local.get $packed)))
      (local.set $sums (f32x4.add
        (local.get $sums)
        (f32x4.mul
          (v128.load (local.get $floats))
          (f32x4.convert_i32x4_s (i32x4.extend_low_i16x8_s (local.get $eight))))))
      (local.set $more (f32x4.add
        (local.get $more)
        (f32x4.mul
          (v128.load offset=16 (local.get $floats))
          (f32x4.convert_i32x4_s (i32x4.extend_high_i16x8_s (local.get $eight))))))
      (local.set $packed (i32.add (local.get $packed) (i32.const 8)))
      (local.set $floats (i32.add (local.get $floats) (i32.const 32)))
      (br_if $parts (i32.lt_u (local.get $floats) (local.get $end))))
    (local.set $sums (f32x4.add (local.get $sums) (local.get $more)))
    (f32.add
      (f32.add (f32x4.extract_lane 0 (local.get $sums)) (f32x4.extract_lane 1 (local.get $sums)))
      (f32.add (f32x4.extract_lane 2 (local.get $sums)) (f32x4.extract_lane 3 (local.get $sums)))))

  ;; Adds the scaled vector to the floats.
  (func (export "add") (param $packed i32) (param $floats i32) (param $end i32) (param $scale f32)
    (loop $parts
      (v128.store (local.get $floats) (f32x4.add
        (v128.load (local.get $floats))
        (f32x4.mul
          (f32x4.splat (local.get $scale))
          (f32x4.convert_i32x4_s (i32x4.extend_low_i16x8_s (i16x8.extend_low_i8x16_s
            (v128.load32_zero (local.get $packed))))))))
      (local.set $packed (i32.add (local.get $packed) (i32.const 4)))
      (local.set $floats (i32.add (local.get $floats) (i32.const 16)))
      (br_if $parts (i32.lt_u (local.get $floats) (local.get $end))))))
