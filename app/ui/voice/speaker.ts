interface Sentence {
  answersId: number;
  sound: Promise<AudioBuffer>;
}

/** Plays his sentences in order, as they arrive. */
export class Speaker {
  #queue: Sentence[] = [];
  #playing: AudioBufferSourceNode | undefined;
  #held = false;
  /** Answers to messages before this one are no longer wanted. */
  #wantedFrom = 0;
  /** The answer of which more sentences are to come. */
  #unfinished: number | undefined;
  #speaking = false;

  constructor(
    private readonly audio: AudioContext,
    private readonly onChange: (speaking: boolean) => void,
  ) {}

  /** True in the pauses between one answer's sentences too. */
  get speaking(): boolean {
    return this.#speaking;
  }

  add(answersId: number, mp3: ArrayBuffer): void {
    if (answersId < this.#wantedFrom) return;
    // One after another, so that the first is ready soonest.
    const sound = Promise.resolve(this.#queue.at(-1)?.sound)
      .then(() => this.audio.decodeAudioData(mp3))
      .catch(() => this.audio.createBuffer(1, 1, 44_100));
    this.#queue.push({ answersId, sound });
    this.#unfinished = answersId;
    this.#playNext();
  }

  finish(answersId = this.#unfinished): void {
    if (this.#unfinished === answersId) this.#unfinished = undefined;
    this.#playNext();
  }

  /** Stops at once. On `resume` he says the broken sentence again. */
  hold(): void {
    this.#held = true;
    this.#stop();
    this.#playNext();
  }

  resume(): void {
    this.#held = false;
    this.#playNext();
  }

  /** Forgets answers to messages before this one, and ignores the rest of them. */
  skipTo(messageId: number): void {
    this.#wantedFrom = Math.max(this.#wantedFrom, messageId);
    this.#drop((answersId) => answersId < messageId);
  }

  /** Ends the answer that he is giving. */
  hush(): void {
    this.skipTo((this.#unfinished ?? this.#queue.at(-1)?.answersId ?? -1) + 1);
  }

  /** After a call: nothing more is said, not even an answer that has yet to begin. */
  silence(): void {
    this.skipTo(Number.POSITIVE_INFINITY);
  }

  /** Ends a silence. For an answer that is asked for `again`, it also forgets what was skipped. */
  wake(again = false): void {
    if (again || this.#wantedFrom === Number.POSITIVE_INFINITY) this.#wantedFrom = 0;
  }

  restart(restarted: number): void {
    this.#drop((answersId) => answersId === restarted);
  }

  #drop(unwanted: (answersId: number) => boolean): void {
    if (this.#queue[0] && unwanted(this.#queue[0].answersId)) this.#stop();
    if (this.#unfinished !== undefined && unwanted(this.#unfinished)) this.#unfinished = undefined;
    this.#queue = this.#queue.filter(({ answersId }) => !unwanted(answersId));
    this.#playNext();
  }

  #stop(): void {
    if (this.#playing?.buffer) this.#playing.stop();
    this.#playing = undefined;
  }

  async #playNext(): Promise<void> {
    const [next] = this.#queue;
    const speaking = !this.#held && (next !== undefined || this.#unfinished !== undefined);
    if (speaking !== this.#speaking) {
      this.#speaking = speaking;
      this.onChange(speaking);
    }
    if (!next || this.#held || this.#playing) return;
    const source = this.audio.createBufferSource();
    this.#playing = source;
    const buffer = await next.sound;
    if (this.#playing !== source) return;
    source.buffer = buffer;
    source.onended = () => {
      if (this.#playing !== source) return;
      this.#playing = undefined;
      this.#queue.shift();
      this.#playNext();
    };
    source.connect(this.audio.destination);
    source.start();
  }
}
