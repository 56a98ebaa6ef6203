// Turns the compiler's polynomials, in bytes, into formulas in elements.

/** The coefficient of each product of symbols, which are joined by "*". The key "" is the constant. */
export type Polynomial = Record<string, number>;

const typicalArgument = 1000;
const maxDenominator = 4096;

export const getFactors = (product: string) => (product ? product.split("*") : []);
export const getSymbols = (polynomial: Polynomial) => Object.keys(polynomial).flatMap(getFactors);

/** The value for typical arguments, by which polynomials are ordered. */
export function estimate(polynomial: Polynomial): number {
  return Object.entries(polynomial).reduce(
    (sum, [product, coefficient]) =>
      sum + coefficient * typicalArgument ** getFactors(product).length,
    0,
  );
}

export function divide(polynomial: Polynomial, divisor: number): Polynomial {
  const terms = Object.entries(polynomial);
  return Object.fromEntries(
    terms.map(([product, coefficient]) => [product, coefficient / divisor]),
  );
}

/**
 * Returns a formula for the polynomial rounded down. `paths` has the argument for each symbol, in
 * the order in which factors are written.
 */
export function formatPolynomial(polynomial: Polynomial, paths: Map<string, string>): string {
  const { "": constant = 0, ...variable } = polynomial;
  const isWhole = (value: number) => Math.abs(value - Math.round(value)) < 1e-9;
  let denominator = 1;
  const clearsFractions = () => Object.values(variable).every((c) => isWhole(c * denominator));
  while (denominator < maxDenominator && !clearsFractions()) denominator++;

  const order = [...paths.keys()];
  const terms = Object.entries(variable)
    .map(([product, coefficient]) => ({
      factors: getFactors(product).sort((a, b) => order.indexOf(a) - order.indexOf(b)),
      coefficient: Math.ceil(coefficient * denominator - 1e-9),
    }))
    .sort((a, b) => b.factors.length - a.factors.length || b.coefficient - a.coefficient)
    .concat({ factors: [], coefficient: Math.floor(constant * denominator + 1e-9) })
    .filter(({ coefficient }) => coefficient !== 0)
    .map(({ factors, coefficient }) => {
      const magnitude =
        Math.abs(coefficient) === 1 && factors.length > 0 ? [] : Math.abs(coefficient);
      const product = [factors.map((symbol) => paths.get(symbol)), magnitude].flat().join(" * ");
      return `${coefficient < 0 ? "-" : "+"} ${product}`;
    });
  const sum = terms.join(" ").replace(/^\+ /, "") || "0";
  if (denominator === 1) return sum;
  return `${terms.length > 1 ? `(${sum})` : sum} / ${denominator}`;
}
