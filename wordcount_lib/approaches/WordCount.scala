import scala.io.Source

object WordCount {
  def main(args: Array[String]): Unit = {
    val counts = Source.fromFile(args(0), "UTF-8").getLines().toList
      .flatMap(_.split("\\s+").filter(_.nonEmpty))
      .map(word => (word, 1))
      .groupBy(pair => pair._1)
      .view.mapValues(_.size)
    println(counts.map { case (word, n) => s"$word\t$n" }.mkString("\n"))
  }
}
