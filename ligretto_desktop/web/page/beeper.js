const LOUDNESS = 0.12;
const FADE_SECONDS = 0.002; // without it, each tone would begin and end with a click

export class Beeper {
  /** @type {{ audio: AudioContext, wave: OscillatorNode, volume: GainNode } | undefined} */
  #parts;

  constructor() {
    // A browser allows sound only once the player has done something.
    for (const name of ['pointerup', 'keydown', 'gamepadconnected']) {
      addEventListener(name, () => setTimeout(() => this.#wake()));
    }
  }

  /** @param {number} hertz or 0 for silence */
  tone(hertz) {
    if (!this.#parts) return;
    const { audio, wave, volume } = this.#parts;
    if (hertz) wave.frequency.setValueAtTime(hertz, audio.currentTime);
    volume.gain.setTargetAtTime(hertz ? LOUDNESS : 0, audio.currentTime, FADE_SECONDS);
  }

  #wake() {
    if (!this.#parts) {
      const audio = new AudioContext();
      const wave = new OscillatorNode(audio, { type: 'triangle' });
      const volume = new GainNode(audio, { gain: 0 });
      wave.connect(volume).connect(audio.destination);
      wave.start();
      this.#parts = { audio, wave, volume };
    }
    if (this.#parts.audio.state !== 'running') this.#parts.audio.resume();
  }
}
