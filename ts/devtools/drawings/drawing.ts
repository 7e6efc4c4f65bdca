/** One of the things that `show` switches. It exists only while it is on. */
export interface Drawing {
  update(alpha: number): void;
  dispose(): void;
}
