//! The search behind subsets and fish: N sets that cover only N things between them.

/// Calls `visit` with each choice of `size` of the `sets` whose union has exactly `size` bits. The choice is a mask
/// of indices, and the union comes with it. Sets with fewer than two bits are left out, as they are singles.
pub fn each_locked(sets: &[u32], size: usize, visit: &mut dyn FnMut(u32, u32)) {
    let fits = |&(_, set): &(usize, &u32)| (2..=size).contains(&(set.count_ones() as usize));
    let usable = sets.iter().enumerate().filter(fits).fold(0, |mask, (index, _)| mask | 1 << index);
    extend(sets, usable, size as u32, (0, 0), visit);
}

fn extend(sets: &[u32], mut usable: u32, size: u32, (chosen, union): (u32, u32), visit: &mut dyn FnMut(u32, u32)) {
    let missing = size - chosen.count_ones();
    while usable.count_ones() >= missing {
        let index = usable.trailing_zeros();
        usable &= usable - 1;
        let (chosen, union) = (chosen | 1 << index, union | sets[index as usize]);
        match union.count_ones() {
            bits if bits == size && missing == 1 => visit(chosen, union),
            bits if bits <= size && missing > 1 => extend(sets, usable, size, (chosen, union), visit),
            _ => {}
        }
    }
}

/// The items whose indices are in `mask`.
pub fn select<T: Copy>(items: &[T], mask: u32) -> impl Iterator<Item = T> + Clone {
    let masks = std::iter::successors(Some(mask), |mask| Some(mask & mask.wrapping_sub(1)));
    masks.map_while(|mask| items.get(mask.trailing_zeros() as usize).filter(|_| mask != 0).copied())
}
