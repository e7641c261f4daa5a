package org.jmpirun.mpj.api;

/** A communicator whose ranks form a grid. */
public class Cartcomm extends Intracomm {
  Cartcomm(Session session, mpi.CartComm engine) {
    super(session, engine);
  }

  @Override
  public Object clone() throws MPIException {
    return new Cartcomm(session(), Engine.get(grid()::dup));
  }

  @Override
  public int Topo_test() throws MPIException {
    return MPI.CART;
  }

  public CartParms Get() throws MPIException {
    mpi.CartParms found = Engine.get(grid()::getTopo);
    CartParms parms = new CartParms(found.getDimCount());
    for (int i = 0; i < parms.dims.length; i++) {
      parms.dims[i] = found.getDim(i);
      parms.periods[i] = found.getPeriod(i);
      parms.coords[i] = found.getCoord(i);
    }
    return parms;
  }

  public int Rank(int[] coords) throws MPIException {
    return Engine.get(() -> grid().getRank(coords));
  }

  public int[] Coords(int rank) throws MPIException {
    return Engine.get(() -> grid().getCoords(rank));
  }

  public ShiftParms Shift(int direction, int disp) throws MPIException {
    mpi.ShiftParms found = Engine.get(() -> grid().shift(direction, disp));
    return new ShiftParms(Engine.rankOf(found.getRankSource()), Engine.rankOf(found.getRankDest()));
  }

  public Cartcomm Sub(boolean[] remainDims) throws MPIException {
    return new Cartcomm(session(), Engine.get(() -> grid().sub(remainDims)));
  }

  /** This rank's number in such a grid; {@link MPI#UNDEFINED} if it would be left out. */
  public int Map(int[] dims, boolean[] periods) throws MPIException {
    return Engine.rankOf(Engine.get(() -> grid().map(dims, periods)));
  }

  /** Fills the zeros of {@code dims} so that the grid is balanced and has so many ranks. */
  public static void Dims_create(int nnodes, int[] dims) throws MPIException {
    Engine.run(() -> mpi.CartComm.createDims(nnodes, dims));
  }

  private mpi.CartComm grid() {
    return (mpi.CartComm) engine();
  }
}
