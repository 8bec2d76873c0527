export function row(...cells: string[]): void {
  console.log(`| ${cells.join(' | ')} |`);
}

export function figure(value: number | undefined, unit: string, digits = 1): string {
  return value === undefined || Number.isNaN(value) ? 'not measured' : `${value.toFixed(digits)} ${unit}`;
}

export function ratio(a: number | undefined, b: number | undefined, unit: string, digits = 1): string {
  if (!a || !b) return 'not measured';
  return `${(a / b).toFixed(2)}× (${figure(a, unit, digits)} against ${figure(b, unit, digits)})`;
}
