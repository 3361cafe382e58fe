/** A file that stays where it is until its turn comes, so that a queue of them takes no memory. */
export interface WaitingFile {
  byteLength: number;
  read(): Promise<Uint8Array>;
}

export type FileSource = Uint8Array | WaitingFile;

export const bytesOf = async (file: FileSource) => (file instanceof Uint8Array ? file : file.read());
