/**
 * Where things are kept: the durable {@link FileStore} and the {@link Database} that all servers share, and this
 * server's own {@link Workspace}.
 *
 * <p>Every name here is generated. A client's file names are labels, kept in the database.
 */
@NullMarked
package dev.clinker.service.storage;

import org.jspecify.annotations.NullMarked;
