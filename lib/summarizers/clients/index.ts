import type { Client, Connection, Model, ModelInfo } from '../client';
import type { ProviderId } from '../providers';
import { anthropic } from './anthropic';
import { builtIn } from './built-in';
import { custom } from './custom';
import { gemini } from './gemini';
import { ollama } from './ollama';
import { openai } from './openai';
import { openrouter } from './openrouter';

const CLIENTS: Record<ProviderId, Client> = {
  openai,
  anthropic,
  gemini,
  openrouter,
  ollama,
  custom,
  'built-in': builtIn,
};

export function listModels(connection: Connection, signal: AbortSignal): Promise<ModelInfo[]> {
  return CLIENTS[connection.provider].models(connection, signal);
}

export function openModel(connection: Connection, model: ModelInfo, signal: AbortSignal): Promise<Model> {
  return CLIENTS[connection.provider].open(connection, model, signal);
}
