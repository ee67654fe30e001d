; The parts of Numba's runtime that are worth inlining. They work on the `Block` of runtime.c.
; An array that came from Python has no block.

%Block = type { i32, ptr }

declare hidden void @release_block(ptr)

define ptr @NRT_MemInfo_data_fast(ptr %block) alwaysinline {
  %field = getelementptr %Block, ptr %block, i32 0, i32 1
  %data = load ptr, ptr %field
  ret ptr %data
}

define void @NRT_incref(ptr %block) {
  %absent = icmp eq ptr %block, null
  br i1 %absent, label %done, label %count
count:
  %before = load i32, ptr %block
  %after = add i32 %before, 1
  store i32 %after, ptr %block
  br label %done
done:
  ret void
}

define void @NRT_decref(ptr %block) {
  %absent = icmp eq ptr %block, null
  br i1 %absent, label %done, label %count
count:
  call void @release_block(ptr %block)
  br label %done
done:
  ret void
}
