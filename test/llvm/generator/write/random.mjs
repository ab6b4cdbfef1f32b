/** Seeded choices (mulberry32), the same on every machine. A plain source takes no chances, for reduction. */
export class Random {
  #state;
  #plain;

  constructor(seed, plain = false) {
    this.#state = Math.imul(seed, 0x9e3779b1);
    this.#plain = plain;
  }

  below(limit) {
    this.#state = (this.#state + 0x6d2b79f5) | 0;
    let bits = Math.imul(this.#state ^ (this.#state >>> 15), this.#state | 1);
    bits ^= bits + Math.imul(bits ^ (bits >>> 7), bits | 61);
    return Math.floor((((bits ^ (bits >>> 14)) >>> 0) / 2 ** 32) * limit);
  }

  chance(probability) {
    return this.below(1000) < probability * 1000 && !this.#plain;
  }

  pick(...choices) {
    return choices[this.below(choices.length)];
  }
}
