type Backend = "webgpu" | "webgl2";

/** The files of one backend's build, relative to the page. */
interface BundleFiles {
  glue: string;
  wasm: string;
  /** The size of the wasm file before any compression on the way. */
  bytes: number;
}

/** Filled in by `tools/assemble.js`. */
declare const BUNDLES: Record<Backend, BundleFiles>;

/** The published name of each of the zoom's files. Also filled in by `tools/assemble.js`. */
declare const DATA: Record<string, string>;

/** `Yonder` in `src/shell/web/`, where each member is documented. */
interface App {
  readonly fps: number;
  readonly hasControls: boolean;
  setFrameInterval(seconds: number): void;
  frame(stepSeconds: number): boolean;
  isReady(): boolean;
  isIdle(): boolean;
  wantsGpuTime(): boolean;
  takeOverGpuTime(): void;
  reportGpuTime(milliseconds: number): void;
  snapshot(): string;
  setDate(text: string): string | undefined;
  notify(text: string): void;
  resize(width: number, height: number, scale: number): void;
  setFullscreen(isFullscreen: boolean): void;
  setSystemReducesMotion(reduces: boolean): void;
  key(key: string, code: string, repeat: boolean): void;
  point(x: number, y: number): void;
  press(isDown: boolean): void;
  wheel(pixels: number): void;
  pinch(spread: number): void;
  retryData(): void;
  takeRequests(): string[];
  deliver(name: string, bytes?: Uint8Array): void;
  deliverPicture(name: string, bitmap: ImageBitmap, width: number, height: number): void;
}

type AppClass = new (page: import("./page.js").Page, query: string, snapshot: string) => App;

interface Document {
  readonly wasDiscarded?: boolean;
}

interface Navigator {
  readonly audioSession?: { type: string };
}
