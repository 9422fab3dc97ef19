//! Which of the regions that can hold liquid are the cavity.

use super::Triangle;
use super::regions::Region;
use glam::{Vec3, Vec3Swizzles, vec3};

fn width(Region { bounds: [low, high], .. }: &Region) -> f32 {
    (*high - *low).xz().max_element().max(1e-6)
}

/// A region's height over its width.
fn tallness(region: &Region) -> f32 {
    (region.bounds[1].y - region.bounds[0].y) / width(region)
}

/// The recess in a can's lid is too shallow, and the dimple in an apple too narrow.
fn is_bowl_of(pool: &Region, body: &Region) -> bool {
    let ([low, high], middle) = (body.bounds, pool.bounds[0].midpoint(pool.bounds[1]));
    let is_on_top =
        pool.bounds[1].y > high.y - (high.y - low.y) * 0.3 && middle.xz().clamp(low.xz(), high.xz()) == middle.xz();
    let share = (pool.bounds[1] - pool.bounds[0]) / (high - low).max(Vec3::splat(1e-6));
    // A handle makes the body longer one way, so the other way counts.
    let is_wide = (0.65..1.05).contains(&share.xz().max_element());
    !pool.is_sealed && is_on_top && is_wide && (tallness(pool) > 0.12 || share.y > 0.25)
}

/// For each region, whether the liquid fills it.
pub fn choose(regions: &[Region], is_solid: impl Fn(&Region) -> bool) -> Vec<bool> {
    let mut roomiest: Vec<usize> = (0..regions.len()).collect();
    roomiest.sort_by(|a, b| regions[*b].room.total_cmp(&regions[*a].room));
    let most_room = roomiest.first().map_or(0.0, |first| regions[*first].room);
    let contenders = roomiest.iter().take(12).filter(|index| regions[**index].room * 5.0 >= most_room);
    // Deep empty space is what a vessel is for, so it counts for up to three times as much as solid or shallow.
    let judge = |&index: &usize| {
        let region = &regions[index];
        let is_empty = !region.is_sealed || !is_solid(region);
        (index, is_empty, region.room * (1.0 + f32::from(is_empty) * (tallness(region) * 3.0).min(2.0)))
    };
    let mut judged: Vec<_> = contenders.map(judge).collect();
    // However shallow, a pool that spans the top of a solid is its bowl.
    for pool in 0..judged.len() {
        let bodies = judged.iter().filter(|body| !body.1 && is_bowl_of(&regions[judged[pool].0], &regions[body.0]));
        judged[pool].2 = bodies.map(|body| body.2 * 1.01).fold(judged[pool].2, f32::max);
    }
    let mut is_chosen = vec![false; regions.len()];
    match judged.iter().max_by(|a, b| a.2.total_cmp(&b.2)) {
        // A set of glasses all fill.
        Some(&(_, true, best)) => {
            judged.iter().for_each(|&(index, is_empty, score)| is_chosen[index] = is_empty && score > best * 0.6)
        }
        // A figure is often of many pieces. All of them fill, but for trinkets and what it stands on.
        Some(&(_, false, best)) => {
            for (region, is_chosen) in regions.iter().zip(&mut is_chosen).filter(|(region, _)| region.is_sealed) {
                let least = if tallness(region) < 0.25 { 0.6 } else { 0.15 };
                *is_chosen = region.room >= best * least || !region.is_exposed;
            }
        }
        None => {}
    }
    is_chosen
}

/// Whether most level rays from a point leave more faces than they enter, or the other way round.
pub fn is_solid_at(triangles: &[Triangle], point: Vec3) -> bool {
    let mut windings = [0; 4];
    for triangle in
        triangles.iter().filter(|[a, b, c]| a.y.min(b.y).min(c.y) < point.y && a.y.max(b.y).max(c.y) > point.y)
    {
        let turned = [|corner: Vec3| corner, |corner: Vec3| corner.zyx()]
            .map(|turn| triangle.map(|corner| turn(corner - point)));
        for (axis, [a, b, c]) in turned.into_iter().enumerate() {
            let weights = vec3(b.xy().perp_dot(c.xy()), c.xy().perp_dot(a.xy()), a.xy().perp_dot(b.xy()));
            if weights.cmpgt(Vec3::ZERO).all() || weights.cmplt(Vec3::ZERO).all() {
                let is_ahead = weights.dot(vec3(a.z, b.z, c.z)) / weights.element_sum() > 0.0;
                windings[axis * 2 + usize::from(is_ahead)] += weights.x.signum() as i32;
            }
        }
    }
    windings.iter().filter(|winding| **winding != 0).count() >= 2
}
