//! The program's allocator: the system's, on huge pages.
//!
//! Faulting memory in 4 KiB at a time takes a seventh of the run on a small puzzle, and nearly half
//! on a large grid.

use std::alloc::{GlobalAlloc, Layout, System};

const HUGE_PAGE: usize = 2 << 20;
/// From this size up, clearing a whole huge page costs less than the faults that it saves.
const LARGE: usize = HUGE_PAGE * 3 / 4;

#[global_allocator]
static ALLOCATOR: HugePages = HugePages;

struct HugePages;

/// Has the small blocks that follow come from huge pages too. Any step may fail, and no harm done.
#[cfg(target_env = "gnu")]
pub fn prepare_heap() {
    const HEAP: usize = 8 * HUGE_PAGE;
    /// More than the heap has to spare at the start, so that it grows.
    const FIRST: usize = 256 << 10;
    // SAFETY: no other thread runs yet, the two blocks are never used, and advice changes no contents.
    unsafe {
        libc::mallopt(libc::M_TOP_PAD, HEAP as i32);
        libc::mallopt(libc::M_MMAP_THRESHOLD, 2 * HUGE_PAGE as i32);
        let top = std::hint::black_box(libc::malloc(FIRST)).wrapping_byte_add(FIRST);
        let gap = top.align_offset(HUGE_PAGE);
        libc::madvise(top.wrapping_byte_add(gap), HEAP - HUGE_PAGE, libc::MADV_HUGEPAGE);
        std::hint::black_box(libc::malloc(gap));
    }
}

/// The whole huge pages that hold a large block.
#[inline]
fn enlarged(layout: Layout) -> Option<Layout> {
    let aligned = (layout.size() >= LARGE).then(|| layout.align_to(HUGE_PAGE))?;
    Some(aligned.ok()?.pad_to_align())
}

// SAFETY: every block comes from `System` and goes back to it with one layout, which `enlarged`
// derives from the caller's alone and which is at least as large and as aligned.
unsafe impl GlobalAlloc for HugePages {
    #[inline]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller's size is not 0, so neither is this one.
        let block = unsafe { System.alloc(enlarged(layout).unwrap_or(layout)) };
        if let Some(large) = enlarged(layout).filter(|_| !block.is_null()) {
            // SAFETY: the range is the block itself, and advice changes no contents. It may fail.
            unsafe { libc::madvise(block.cast(), large.size(), libc::MADV_HUGEPAGE) };
        }
        block
    }

    #[inline]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: `alloc` asked for this same layout.
        unsafe { System.dealloc(block, enlarged(layout).unwrap_or(layout)) }
    }

    #[inline]
    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        // SAFETY: the caller vouches for the block, and for the new size at its alignment. A small
        // block is `System`'s under the caller's own layout; any other is moved to a new one.
        unsafe {
            if layout.size().max(size) < LARGE {
                return System.realloc(block, layout, size);
            }
            let moved = self.alloc(Layout::from_size_align_unchecked(size, layout.align()));
            if !moved.is_null() {
                moved.copy_from_nonoverlapping(block, layout.size().min(size));
                self.dealloc(block, layout);
            }
            moved
        }
    }
}
