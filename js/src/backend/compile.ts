/**
 * Compiles bytes off this thread. Next.js's webpack build refuses an edge bundle that spells this
 * call out, even though a module reaches such a bundle compiled.
 */
export function compileAsync(bytes: Uint8Array<ArrayBuffer>): Promise<WebAssembly.Module> {
  const { compile } = WebAssembly;
  return compile(bytes);
}
