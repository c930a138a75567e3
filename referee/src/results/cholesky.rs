//! Solves a symmetric positive definite system of equations.

/// Keeps rounding from turning a nearly singular matrix into one with no factor.
const SMALLEST_PIVOT: f64 = 1e-9;

/// The lower triangular L with L Lᵀ = A, by rows.
pub(super) struct Cholesky(Vec<Vec<f64>>);

impl Cholesky {
    /// `rows` is the lower triangle of A.
    pub fn new(rows: Vec<Vec<f64>>) -> Cholesky {
        let mut factor = Cholesky(Vec::with_capacity(rows.len()));
        for mut row in rows {
            let (diagonal, before) = row.split_last_mut().expect("a row reaches the diagonal");
            factor.divide(before);
            *diagonal = (*diagonal - dot(before, before)).max(SMALLEST_PIVOT).sqrt();
            factor.0.push(row);
        }
        factor
    }

    /// Replaces `vector` by L⁻¹ `vector`.
    pub fn divide(&self, vector: &mut [f64]) {
        let zeros = vector.iter().take_while(|&&value| value == 0.0).count();
        for (index, row) in self.0.iter().enumerate().skip(zeros) {
            vector[index] = (vector[index] - dot(&row[zeros..index], &vector[zeros..index])) / row[index];
        }
    }

    /// A⁻¹ `vector`.
    pub fn solve(&self, mut vector: Vec<f64>) -> Vec<f64> {
        self.divide(&mut vector);
        for (index, row) in self.0.iter().enumerate().rev() {
            let value = vector[index] / row[index];
            vector[index] = value;
            vector[..index].iter_mut().zip(row).for_each(|(earlier, entry)| *earlier -= entry * value);
        }
        vector
    }
}

/// In four lanes, which the compiler may not arrange by itself for floating point.
fn dot(a: &[f64], b: &[f64]) -> f64 {
    let ((a, a_rest), (b, b_rest)) = (a.as_chunks::<4>(), b.as_chunks::<4>());
    let lanes = a
        .iter()
        .zip(b)
        .fold([0.0; 4], |[w, x, y, z], (a, b)| [w + a[0] * b[0], x + a[1] * b[1], y + a[2] * b[2], z + a[3] * b[3]]);
    lanes.iter().sum::<f64>() + a_rest.iter().zip(b_rest).map(|(a, b)| a * b).sum::<f64>()
}
