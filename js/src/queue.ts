/** First in, first out. It is two stacks, since `shift` takes linear time on a long array. */
export class Queue<T> {
  #arrived: T[] = [];
  #due: T[] = [];

  /** Whether nothing waits. */
  get isEmpty(): boolean {
    return this.#arrived.length + this.#due.length === 0;
  }

  /** Adds a value at the back. */
  push(value: T): void {
    this.#arrived.push(value);
  }

  /** Takes the value at the front. */
  shift(): T | undefined {
    if (this.#due.length === 0) this.#due = this.#arrived.splice(0).reverse();
    return this.#due.pop();
  }
}
