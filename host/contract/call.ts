/** What a route takes and gives. */
export interface Call<Input, Output> {
  input: Input;
  output: Output;
}

export type Nothing = Record<string, never>;
