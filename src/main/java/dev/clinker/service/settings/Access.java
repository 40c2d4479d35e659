package dev.clinker.service.settings;

/** @param needsCredentials whether callers must say who they are; if not, there is only this machine's user */
public record Access(boolean needsCredentials) {}
