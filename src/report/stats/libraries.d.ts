declare module 'wilson-score-interval' {
  export default function wilson(count: number, total: number): { left: number; right: number };
}
